package dev.millrace.studio.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;

/** Tells that files have been made, changed or removed, without opening any. */
final class FileStamps {
  /** What follows the last folder that is named outright. */
  private static final Pattern GLOB = Pattern.compile("(?s)[^/]{0,255}[*?\\[{].*");

  private FileStamps() {}

  /**
   * Returns a stamp for each name, which is empty if there is no such file. A name may start at the
   * folder of the file that has it or, as in a Hop file or a message, at the working directory.
   */
  static List<String> of(Path file, List<String> names) {
    return names.stream().map(name -> stamp(file, Routes.needed(name))).toList();
  }

  private static String stamp(Path file, String name) {
    try {
      Path path = Path.of(GLOB.matcher(name).replaceFirst(""));
      String both = of(file.toAbsolutePath().resolveSibling(path)) + of(path.toAbsolutePath());
      return both.isEmpty() ? "" : digest(both);
    } catch (InvalidPathException noPath) {
      return "";
    }
  }

  /** Returns an empty one if there is no such file. */
  static String of(Path file) {
    try {
      BasicFileAttributes facts = Files.readAttributes(file, BasicFileAttributes.class);
      return facts.lastModifiedTime() + " " + facts.size() + " " + Files.isReadable(file);
    } catch (IOException outOfReach) {
      return "";
    }
  }

  static String digest(String text) {
    return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString();
  }
}
