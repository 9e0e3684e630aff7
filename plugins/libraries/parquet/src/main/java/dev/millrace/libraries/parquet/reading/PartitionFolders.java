package dev.millrace.libraries.parquet.reading;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.file.Location;
import dev.millrace.api.run.Failure;
import java.io.File;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The {@code key=value} folders in a file's path. A value is looked at only when it is asked for,
 * so a folder that gives no field can have any name.
 *
 * @param written each key's values as the path has them, outermost first
 */
record PartitionFolders(String file, Map<String, List<String>> written) {
  private static final Pattern CODES = Pattern.compile("(?:%\\p{XDigit}{2})++");

  static PartitionFolders of(String file, Location location) {
    Map<String, List<String>> written = new LinkedHashMap<>();
    for (String folder : folders(file, location)) {
      int equals = folder.indexOf('=');
      if (equals > 0) {
        String key = folder.substring(0, equals);
        written
            .computeIfAbsent(decoded(key).orElse(key), absent -> new ArrayList<>())
            .add(folder.substring(equals + 1));
      }
    }
    return new PartitionFolders(file, written);
  }

  /** Leaves out the folders above a relative path, so that it does not matter where it starts. */
  private static List<String> folders(String file, Location location) {
    List<String> names = names(file);
    boolean relative = !location.isAddress() && !Path.of(location.text()).isAbsolute();
    int start = relative ? overlap(names(location.base().toString()), names) : 0;
    // A web address encodes the folders' names once more.
    boolean web = location.text().matches("(?is)https?://.*");
    List<String> folders = new ArrayList<>();
    for (String name : names.subList(start, Math.max(start, names.size() - 1))) {
      if (!name.equals("..")) {
        folders.add(web ? decoded(name).orElse(name) : name);
      } else if (!folders.isEmpty()) {
        folders.remove(folders.size() - 1);
      }
    }
    return folders;
  }

  private static List<String> names(String path) {
    return Stream.of(path.replace(File.separatorChar, '/').split("/", -1))
        .filter(name -> !name.isEmpty() && !name.equals("."))
        .toList();
  }

  /** In a cluster's task the base is absolute, while a file's name may start with only its end. */
  private static int overlap(List<String> base, List<String> names) {
    int count = Math.min(base.size(), names.size());
    while (!base.subList(base.size() - count, base.size()).equals(names.subList(0, count))) {
      count--;
    }
    return count;
  }

  List<String> keys() {
    return List.copyOf(written.keySet());
  }

  /** Returns the value of one of the keys, or throws if the path does not settle it. */
  @Nullable String value(String key) {
    List<String> all = Objects.requireNonNull(written.get(key));
    if (all.stream().distinct().count() > 1) {
      throw new Failure(
          "%s is in several folders that give \"%s\" different values; rename one, or pick other fields with `fields`"
              .formatted(file, key));
    }
    return switch (all.get(0)) {
      case "__HIVE_DEFAULT_PARTITION__", "%null" -> null;
      case "%void" -> "";
      default ->
          decoded(all.get(0))
              .orElseThrow(
                  () ->
                      new Failure(
                          "the %% codes in folder %s of %s are not UTF-8; rename it, or pick other fields with `fields`"
                              .formatted(shown(key), file)));
    };
  }

  /** Returns a key's folder, for a message. */
  String shown(String key) {
    return Failure.quote(key + "=" + Objects.requireNonNull(written.get(key)).get(0));
  }

  /** Unlike URLDecoder, it keeps a + and a % with no code, as Hive does. */
  private static Optional<String> decoded(String text) {
    Matcher codes = CODES.matcher(text);
    StringBuilder plain = new StringBuilder();
    try {
      while (codes.find()) {
        ByteBuffer bytes = ByteBuffer.wrap(HexFormat.of().parseHex(codes.group().replace("%", "")));
        codes.appendReplacement(plain, "");
        plain.append(UTF_8.newDecoder().decode(bytes));
      }
    } catch (CharacterCodingException e) {
      return Optional.empty();
    }
    return Optional.of(codes.appendTail(plain).toString());
  }
}
