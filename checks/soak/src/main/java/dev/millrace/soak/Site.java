package dev.millrace.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.engine.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The folder of one run: it lays the files out, and checks what has become of them. */
final class Site implements AutoCloseable {
  final Path folder;
  final Path file;
  final Path temporary;
  private final Path out;
  private final RandomPipeline pipeline;
  private final StoreSite stores;

  Site(Engine engine, Path folder, RandomPipeline pipeline) throws IOException {
    this.folder = folder;
    this.pipeline = pipeline;
    temporary = Files.createDirectories(folder.resolve("temp"));
    out = Files.createDirectory(folder.resolve(RandomPipeline.OUT));
    stores = new StoreSite(engine, folder, pipeline);
    file = Files.writeString(folder.resolve("pipeline.yaml"), stores.open() + pipeline.yaml());
    write(folder, pipeline.inputs);
    write(out, pipeline.before);
  }

  private static void write(Path folder, Map<String, String> files) throws IOException {
    for (Map.Entry<String, String> file : files.entrySet()) {
      Path path = folder.resolve(file.getKey());
      Files.createDirectories(Objects.requireNonNull(path.getParent()));
      Files.writeString(path, file.getValue());
    }
  }

  boolean pluginHasStruck() {
    return Files.exists(folder.resolve(RandomPipeline.MARK));
  }

  boolean hasStagedFile() {
    String[] names = Objects.requireNonNull(out.toFile().list());
    return Stream.of(names).anyMatch(Site::isHidden);
  }

  /** Checks that all is published or nothing, and that nothing else is left, not even a folder. */
  void check(boolean published) throws IOException {
    Map<String, String> expected = published ? pipeline.after : pipeline.before;
    Map<String, String> found = files();
    Broken.unless(
        found.keySet().equals(expected.keySet()),
        "the files are " + found.keySet() + ", and should be " + expected.keySet());
    expected.forEach((name, text) -> compare(name, found.getOrDefault(name, ""), text));
    for (Path path : below(out)) {
      String name = out.relativize(path) + "/";
      Broken.unless(
          !Files.isDirectory(path)
              || expected.keySet().stream().anyMatch(file -> file.startsWith(name)),
          "the folder " + name + " is left");
    }
    Broken.unless(below(temporary).isEmpty(), "a spill file is left");
    stores.check(published);
  }

  /** Returns what to count the run under. */
  Set<String> seen() {
    Set<String> seen = stores.seen();
    seen.add(pipeline.optimises ? "optimised" : "not optimised");
    return seen;
  }

  @Override
  public void close() {
    stores.close();
  }

  /**
   * Checks that each output is as it was or whole, and puts back those that were replaced, so that
   * a second run appends nothing twice. Hidden files stay.
   *
   * @return whether there are hidden files
   */
  boolean checkAfterKill() throws IOException {
    Map<String, String> found = files();
    boolean hidden = found.keySet().removeIf(Site::isHidden);
    Set<String> names = new TreeSet<>(found.keySet());
    names.addAll(pipeline.before.keySet());
    for (String name : names) {
      if (!Objects.equals(found.get(name), pipeline.before.get(name))) {
        compare(name, found.getOrDefault(name, ""), pipeline.after.getOrDefault(name, ""));
        Files.delete(out.resolve(name));
      }
    }
    write(out, pipeline.before);
    stores.checkAfterKill();
    for (Path spill : below(temporary)) {
      // A spill file has a name for an instant, before anything is written to it.
      Broken.unless(Files.size(spill) == 0, "a spill file is left");
      Files.delete(spill);
    }
    return hidden;
  }

  static void compare(String name, String found, String expected) {
    if (!found.equals(expected)) {
      List<String> lines = found.lines().toList();
      List<String> wanted = expected.lines().toList();
      int line = 0;
      while (line < Math.min(lines.size(), wanted.size())
          && lines.get(line).equals(wanted.get(line))) {
        line++;
      }
      throw new Broken(
          "%s:%d is %.100s, and should be %.100s"
              .formatted(name, line + 1, lineOf(lines, line), lineOf(wanted, line)));
    }
  }

  private static String lineOf(List<String> lines, int line) {
    return line < lines.size() ? lines.get(line) : "the end";
  }

  private static boolean isHidden(String name) {
    return name.contains(".millrace-");
  }

  private Map<String, String> files() throws IOException {
    Map<String, String> files = new TreeMap<>();
    for (Path path : below(out)) {
      if (!Files.isDirectory(path)) {
        files.put(out.relativize(path).toString(), new String(Files.readAllBytes(path), UTF_8));
      }
    }
    return files;
  }

  /** Returns what is in a folder, each file before the folder that holds it. */
  private static List<Path> below(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths.skip(1).sorted(Comparator.reverseOrder()).toList();
    }
  }

  static void delete(Path folder) throws IOException {
    for (Path path : below(folder)) {
      Files.delete(path);
    }
    Files.delete(folder);
  }
}
