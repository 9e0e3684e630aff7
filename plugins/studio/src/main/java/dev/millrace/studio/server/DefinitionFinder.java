package dev.millrace.studio.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Finds the pipelines and workflows in and below a folder. */
final class DefinitionFinder extends SimpleFileVisitor<Path> {
  private static final int DEEPEST = 12;
  private static final int MOST_FILES = 5000;
  private static final int BYTES_READ = 256 << 10;
  private static final Set<String> BUILT_FOLDERS = Set.of("node_modules", "target");
  private static final Pattern ENDING = Pattern.compile("\\.(ya?ml|json)$");

  /** The key at the top of a YAML file, or anywhere in JSON. */
  private static final Pattern KEY =
      Pattern.compile(
          "(?m)^\ufeff?\\{?'?(transforms|actions)'? *:|\"(transforms|actions)\"\\s*:\\s*\\{");

  record Found(String path, String kind) {}

  /** What a file was found to be, while it had that stamp. The page asks every few seconds. */
  record Kind(String stamp, Optional<String> name) {}

  private final Path root;
  private final Map<Path, Kind> kinds;
  private final Set<Path> seen = new HashSet<>();
  private final List<Found> found = new ArrayList<>();

  private final Predicate<Path> isForeign;

  private DefinitionFinder(Path root, Predicate<Path> isForeign, Map<Path, Kind> kinds) {
    this.kinds = kinds;
    this.isForeign = isForeign;
    this.root = root;
  }

  /** Takes a real path, and what earlier searches have found, which it brings up to date. */
  static List<Found> in(Path root, Predicate<Path> isForeign, Map<Path, Kind> kinds)
      throws IOException {
    DefinitionFinder finder = new DefinitionFinder(root, isForeign, kinds);
    Files.walkFileTree(root, Set.of(), DEEPEST, finder);
    kinds.keySet().retainAll(finder.seen);
    finder.found.sort(
        Comparator.comparing((Found file) -> file.path().contains("/")).thenComparing(Found::path));
    return finder.found;
  }

  static boolean hasKnownEnding(Path file) {
    return ENDING.matcher(file.toString()).find();
  }

  @Override
  public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
    String name = String.valueOf(folder.getFileName());
    boolean skipped =
        !folder.equals(root) && (name.startsWith(".") || BUILT_FOLDERS.contains(name));
    return skipped ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
  }

  @Override
  public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
    kindOf(file)
        .ifPresent(
            kind ->
                found.add(
                    new Found(
                        root.relativize(file).toString().replace(File.separatorChar, '/'), kind)));
    return found.size() < MOST_FILES ? FileVisitResult.CONTINUE : FileVisitResult.TERMINATE;
  }

  @Override
  public FileVisitResult visitFileFailed(Path file, IOException failure) {
    return FileVisitResult.CONTINUE;
  }

  private Optional<String> kindOf(Path file) {
    try {
      if (!(hasKnownEnding(file) || isForeign.test(file))
          || !Files.isRegularFile(file)
          || !file.toRealPath().startsWith(root)) {
        return Optional.empty();
      }
      if (isForeign.test(file)) {
        return Optional.of("foreign");
      }
      String stamp = FileStamps.of(file);
      Kind kind = kinds.get(file);
      if (kind == null || !kind.stamp().equals(stamp)) {
        kind = new Kind(stamp, readKind(file));
        kinds.put(file, kind);
      }
      seen.add(file);
      return kind.name();
    } catch (IOException unreadable) {
      return Optional.empty();
    }
  }

  private static Optional<String> readKind(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return KEY.matcher(new String(in.readNBytes(BYTES_READ), UTF_8))
          .results()
          .findFirst()
          .map(key -> key.group().contains("actions") ? "workflow" : "pipeline");
    }
  }
}
