package dev.millrace.engine.position;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.file.FileProblem;
import dev.millrace.api.file.StagedOutput;
import dev.millrace.api.run.Failure;
import dev.millrace.engine.definition.PipelineDefinition;
import dev.millrace.engine.file.LocalStorage;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Positions whose rows go to no database, and copies of those whose rows are appended to a file
 * too. Each is a file: a header, an empty line, and details.
 */
record PositionFolder(Path path) {
  private static final String PENDING = ".pending";

  static PositionFolder of(PipelineDefinition pipeline) {
    return beside(
        pipeline.state() == null ? pipeline.document().file() : pipeline.state().location().path());
  }

  /** Returns those of the other pipelines beside it. */
  List<PositionFolder> neighbours() {
    File[] all = path.resolveSibling("").toFile().listFiles();
    return Stream.of(all == null ? new File[0] : all)
        .filter(each -> each.getName().endsWith(".positions") && each.list() != null)
        .map(each -> new PositionFolder(each.toPath()))
        .filter(each -> !each.path.equals(path))
        .toList();
  }

  /** Returns the one for a pipeline's file or its state file. */
  static PositionFolder beside(Path file) {
    String name = String.valueOf(file.getFileName()).replaceFirst("(?i)\\.ya?ml$", "");
    return new PositionFolder(
        file.toAbsolutePath().normalize().resolveSibling(name + ".positions"));
  }

  Path file(String id) {
    return path.resolve(id);
  }

  /** Holds the next position while outputs commit that must not get their rows twice. */
  Path pending(String id) {
    return path.resolve(id + PENDING);
  }

  Map<String, String> find(String prefix) {
    String[] names = path.toFile().list();
    if (names == null && Files.exists(path)) {
      throw new Failure("cannot read the positions in " + path);
    }
    Map<String, String> headers = new TreeMap<>();
    for (String id : names == null ? new String[0] : names) {
      if (id.startsWith(prefix) && id.matches("[0-9a-f]{48}")) {
        try (InputStream in = new BufferedInputStream(Files.newInputStream(file(id)))) {
          headers.put(id, header(in));
        } catch (IOException e) {
          throw unreadable(id, e);
        }
      }
    }
    return headers;
  }

  byte[] details(String id) {
    try (InputStream in = new BufferedInputStream(Files.newInputStream(file(id)))) {
      int skipped = header(in).getBytes(UTF_8).length + 2;
      byte[] details = new byte[Math.toIntExact(Files.size(file(id)) - skipped)];
      in.readNBytes(details, 0, details.length);
      return details;
    } catch (IOException e) {
      throw unreadable(id, e);
    }
  }

  private Failure unreadable(String id, IOException cause) {
    return new Failure(
        "cannot read the position in %s: %s".formatted(file(id), FileProblem.reason(cause)), cause);
  }

  private static String header(InputStream in) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (int before = 0, next = in.read(); next >= 0; before = next, next = in.read()) {
      if (next == '\n' && before == '\n') {
        return new String(bytes.toByteArray(), 0, bytes.size() - 1, UTF_8);
      }
      bytes.write(next);
    }
    throw new EOFException("it is cut short; restore it, or delete it to start again");
  }

  /** Returns a file that is ready to commit. */
  static StagedOutput stage(Path file, String header, byte[] details) throws IOException {
    StagedOutput staged;
    try {
      staged = LocalStorage.INSTANCE.stage(file.toString(), false);
    } catch (IOException e) {
      throw new Failure(
          "cannot keep a position in %s: %s; name a file in another folder at the top of the pipeline, as `state: /var/lib/millrace/orders.yaml`"
              .formatted(file.getParent(), FileProblem.reason(e)),
          e);
    }
    try {
      staged.write((header + "\n\n").getBytes(UTF_8));
      // A channel copies all that it is given at once.
      for (int at = 0, piece = 1 << 20; at < details.length; at += piece) {
        staged.write(details, at, Math.min(piece, details.length - at));
      }
      staged.prepare();
      return staged;
    } catch (IOException e) {
      staged.abort();
      throw e;
    }
  }
}
