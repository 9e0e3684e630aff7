package dev.millrace.engine.file;

import dev.millrace.api.Planning;
import dev.millrace.api.Refusal;
import dev.millrace.api.file.InputFile;
import dev.millrace.api.file.Location;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** Finds the files of one pipeline, and sees that no two transforms claim the same one. */
public final class DataFiles {
  private final InputStream standardInput;
  private final OutputStream standardOutput;
  private final Map<String, String> streams = new HashMap<>();
  private final Map<Path, String> targets = new HashMap<>();
  private final Map<Path, String> reserved = new HashMap<>();

  public DataFiles(InputStream standardInput, OutputStream standardOutput) {
    this.standardInput = standardInput;
    this.standardOutput = standardOutput;
  }

  /** Keeps every transform from reading or writing a file that something else will write. */
  public void reserve(Path target, String owner) {
    reserved.put(target, owner);
    targets.put(target, owner);
  }

  /** See {@link Planning#reads}. */
  public List<InputFile> reads(Location location, String transform) {
    if (location.isStandardStream()) {
      claim("standard input", transform, location, "reads standard input");
      return List.of(new StandardInput(standardInput));
    }
    Path path = pathOf(location);
    try {
      List<Path> paths = Files.exists(path) ? List.of(path) : Glob.matches(path);
      if (paths.isEmpty()) {
        throw new Refusal(location.text(), "no file matches " + path);
      }
      List<InputFile> files = new ArrayList<>();
      for (Path each : paths) {
        files.add(LocalFile.of(each));
        String owner =
            reserved.isEmpty() || isStream(each) ? null : reserved.get(each.toRealPath());
        if (owner != null) {
          throw new Refusal(location.text(), owner + " would overwrite " + each);
        }
      }
      return files;
    } catch (IOException e) {
      String file = e instanceof FileSystemException named ? named.getFile() : path.toString();
      throw new Refusal(location.text(), "cannot read " + file + ": " + FileProblem.reason(e));
    }
  }

  /** See {@link Planning#writes}. */
  public Destination writes(Location location, String transform) {
    if (location.isStandardStream()) {
      claim("standard output", transform, location, "writes standard output");
      return new Destination.Direct(Destination.STANDARD_OUTPUT, () -> standardOutput, false);
    }
    Path path = pathOf(location);
    if (location.text().endsWith("/") || Files.isDirectory(path)) {
      throw new Refusal(location.text(), "cannot write " + path + ": it is a folder");
    }
    if (isStream(path)) {
      if (!path.equals(Path.of("/dev/null"))) {
        String stream =
            path.toString().matches("/dev/stdout|/(dev|proc/self)/fd/1")
                ? "standard output"
                : path.toAbsolutePath().normalize().toString();
        claim(stream, transform, location, "writes " + stream);
      }
      return new Destination.Direct(
          path.toString(), () -> Files.newOutputStream(path, StandardOpenOption.APPEND), true);
    }
    try {
      Path target = StagedFile.targetOf(path);
      // A file that is another's folder would fail only at commit, after others were published.
      targets.forEach(
          (taken, other) -> {
            if (taken.startsWith(target) || target.startsWith(taken)) {
              throw new Refusal(
                  location.text(),
                  "cannot write "
                      + path
                      + ": \""
                      + other
                      + "\" writes "
                      + (taken.equals(target) ? "it too" : taken));
            }
          });
      targets.put(target, transform);
      return new Destination.Staged(path.toString(), target);
    } catch (IOException e) {
      throw new Refusal(location.text(), "cannot write " + path + ": " + FileProblem.reason(e));
    }
  }

  /** A device or pipe cannot be replaced, nor can the file behind an open descriptor. */
  private static boolean isStream(Path path) {
    return Files.exists(path)
        && (!Files.isRegularFile(path)
            || path.toString().matches("/dev/std(out|err)|/(dev|proc/[^/]+)/fd/.*"));
  }

  private void claim(String what, String transform, Location location, String use) {
    String other = streams.putIfAbsent(what, transform);
    if (other != null) {
      throw new Refusal(location.text(), "\"" + other + "\" " + use + " too; only one can");
    }
  }

  private static Path pathOf(Location location) {
    try {
      return location.base().resolve(location.text());
    } catch (InvalidPathException e) {
      throw new Refusal(location.text(), "not a path: " + e.getMessage());
    }
  }

  private record StandardInput(InputStream stream) implements InputFile {
    @Override
    public String name() {
      return "standard input";
    }

    @Override
    public OptionalLong size() {
      return OptionalLong.empty();
    }

    @Override
    public InputStream open() {
      return new FilterInputStream(stream) {
        @Override
        public void close() {
          // The stream belongs to whoever started the run.
        }
      };
    }
  }
}
