package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Refusal;
import dev.millrace.api.file.InputFile;
import dev.millrace.api.file.Location;
import dev.millrace.engine.Options;
import dev.millrace.engine.file.DataFiles;
import dev.millrace.engine.file.Destination;
import dev.millrace.engine.file.OpenFile;
import dev.millrace.engine.metrics.MetricsJson;
import dev.millrace.engine.metrics.Report;
import dev.millrace.engine.yaml.Place;
import dev.millrace.engine.yaml.RefusedException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Where {@code --metrics} goes. It is checked before the run, and written whole after it. */
final class MetricsFile {
  private static final String OPTION = "--metrics";
  private static final String START = "{\"status\":";

  private final @Nullable Destination destination;

  private MetricsFile(@Nullable Destination destination) {
    this.destination = destination;
  }

  /** Returns the file at a path, or one that takes nothing if there is no path. */
  static MetricsFile at(@Nullable String path, Path pipeline) {
    if (path == null) {
      return new MetricsFile(null);
    }
    try {
      DataFiles files = new DataFiles(System.in, Main.OUT, Path.of(""));
      Destination destination = files.writes(new Location(path, Path.of("")), OPTION);
      if (destination.existing().isPresent()
          && Files.exists(pipeline)
          && Files.isSameFile(pipeline, Path.of(path))) {
        throw new Refusal("it would overwrite the pipeline");
      }
      return new MetricsFile(destination);
    } catch (Refusal | IOException e) {
      throw new RefusedException(new Place(OPTION, 0), String.valueOf(e.getMessage()));
    }
  }

  Options reservedIn(Options options) {
    return destination == null ? options : options.reserve(destination, OPTION);
  }

  /**
   * Without a plan, nothing says that the file is not the pipeline's data, so only metrics are
   * replaced.
   */
  void writeUnstarted(Report.Status status, @Nullable String refusal) {
    if (destination != null && destination.existing().map(MetricsFile::holdsMetrics).orElse(true)) {
      write(Report.unstarted(status, refusal));
    }
  }

  private static boolean holdsMetrics(InputFile file) {
    try (InputStream in = file.open()) {
      return START.startsWith(new String(in.readNBytes(START.length()), UTF_8));
    } catch (IOException e) {
      return false;
    }
  }

  /** Returns whether all went well, after saying why not. */
  boolean write(Report report) {
    try {
      if (destination != null) {
        publish(destination.open(false), MetricsJson.of(report).getBytes(UTF_8));
      }
      return true;
    } catch (IOException e) {
      System.err.println(OPTION + ": " + e.getMessage());
      return false;
    }
  }

  private static void publish(OpenFile file, byte[] content) throws IOException {
    try {
      file.write(content);
      file.prepare();
      file.commit();
    } catch (IOException e) {
      file.abort();
      throw e;
    }
  }
}
