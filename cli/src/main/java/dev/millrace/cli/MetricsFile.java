package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Refusal;
import dev.millrace.api.file.Location;
import dev.millrace.engine.file.DataFiles;
import dev.millrace.engine.file.Destination;
import dev.millrace.engine.file.OpenFile;
import dev.millrace.engine.metrics.MetricsJson;
import dev.millrace.engine.metrics.Report;
import dev.millrace.engine.yaml.Place;
import dev.millrace.engine.yaml.RefusedException;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Where {@code --metrics} goes. It is checked before the run, and written whole after it. */
final class MetricsFile {
  private final @Nullable Destination destination;

  private MetricsFile(@Nullable Destination destination) {
    this.destination = destination;
  }

  /** Returns the file at a path, or one that takes nothing if there is no path. */
  static MetricsFile at(@Nullable String path) {
    if (path == null) {
      return new MetricsFile(null);
    }
    try {
      DataFiles files = new DataFiles(System.in, Main.OUT);
      return new MetricsFile(files.writes(new Location(path, Path.of("")), "--metrics"));
    } catch (Refusal e) {
      throw new RefusedException(new Place("--metrics", 0), String.valueOf(e.getMessage()));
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
      System.err.println("--metrics: " + e.getMessage());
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
