package dev.millrace.engine.planner;

import dev.millrace.api.DataName;
import dev.millrace.api.file.InputFile;
import dev.millrace.api.file.Location;
import dev.millrace.api.file.OutputFile;
import dev.millrace.engine.file.Destination;
import dev.millrace.engine.file.Folder;
import dev.millrace.engine.file.OwnOutputs;
import dev.millrace.engine.metrics.Dataset;
import dev.millrace.engine.metrics.Dataset.Direction;
import dev.millrace.engine.metrics.DatasetTotals;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Names a transform's files for the run's report: by absolute path, or address with no secret. */
public final class FileDatasets {
  private static final String STANDARD_INPUT = "standard input";

  private FileDatasets() {}

  /** Returns what a plugin has named. Of the counts, "rows" and "bytes" are its size. */
  public static Dataset of(
      String user, Direction direction, DataName data, Map<String, Long> counts) {
    DataName.Kind kind = data.kind();
    String name = kind == DataName.Kind.FILE ? absolute(data.name()) : data.name();
    if (data.name().endsWith("/") && !name.endsWith("/")) {
      name += "/";
    }
    Map<String, Long> others = new TreeMap<>(counts);
    OptionalLong rows = figure(others.remove("rows"));
    OptionalLong bytes = figure(others.remove("bytes"));
    return new Dataset(
        user, direction, kind, name, data.database(), rows, bytes, List.of(), 0, others);
  }

  private static OptionalLong figure(@Nullable Long count) {
    return count == null ? OptionalLong.empty() : OptionalLong.of(count);
  }

  /** Takes the files as they are stored, so an archive is one. */
  static Dataset read(String transform, Location location, List<InputFile> files) {
    if (location.isStandardStream()) {
      return named(transform, Direction.READ, STANDARD_INPUT);
    }
    List<String> names = new ArrayList<>();
    long bytes = 0;
    boolean sized = true;
    for (InputFile file : files) {
      names.add(absolute(file.name()));
      sized &= file.size().isPresent();
      bytes += file.size().orElse(0);
    }
    return named(transform, Direction.READ, absolute(location.name()))
        .withFiles(names, sized ? OptionalLong.of(bytes) : OptionalLong.empty());
  }

  static Optional<Dataset> found(String transform, Collection<Path> files) {
    if (files.isEmpty()) {
      return Optional.empty();
    }
    TreeSet<String> names = new TreeSet<>();
    files.forEach(file -> names.add(absolute(file.toString())));
    // The folder that the first and the last have in common is that of all.
    DatasetTotals ends = new DatasetTotals();
    ends.add(named(transform, Direction.READ, names.first()));
    ends.add(named(transform, Direction.READ, names.last()));
    return Optional.of(ends.list().get(0).withFiles(names, OptionalLong.empty()));
  }

  static Dataset written(String transform, OutputFile file) {
    return named(transform, Direction.WRITTEN, nameOf(file));
  }

  static Dataset written(String transform, Folder folder) {
    String name = absolute(folder.name());
    return named(transform, Direction.WRITTEN, name.endsWith("/") ? name : name + "/");
  }

  static String nameOf(OutputFile file) {
    String name = file.name();
    return name.equals(Destination.STANDARD_OUTPUT) ? name : absolute(name);
  }

  private static Dataset named(String transform, Direction direction, String name) {
    return Dataset.named(transform, direction, DataName.Kind.FILE, name, null);
  }

  private static String absolute(String name) {
    if (name.contains("://")) {
      return Location.withoutSecrets(name);
    }
    Path path = Path.of(name).toAbsolutePath();
    // After a link, .. leads elsewhere than it seems to.
    int up = path.getNameCount();
    while (up > 0 && !path.getName(up - 1).toString().equals("..")) {
      up--;
    }
    if (up == 0 || path.getRoot() == null) {
      return path.normalize().toString();
    }
    Path start = path.getRoot().resolve(path.subpath(0, up));
    Path real = OwnOutputs.real(start);
    return (up == path.getNameCount() ? real : real.resolve(path.subpath(up, path.getNameCount())))
        .normalize()
        .toString();
  }
}
