package dev.millrace.studio.server;

import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.util.stream.Collectors.joining;

import dev.millrace.api.Refusal;
import dev.millrace.api.command.Installation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Other tools' files as YAML. The page asks often, and translating may connect to a database. */
final class Translations {
  private final Installation millrace;
  private Workspace.@Nullable Stored last;

  Translations(Installation millrace) {
    this.millrace = millrace;
  }

  /** For a file that cannot be translated, the text is only comments that say why. */
  synchronized Workspace.Stored of(Path file) throws IOException {
    if (!Files.exists(file)) {
      throw new Rejection(HTTP_NOT_FOUND, "There is no file " + file + ".");
    }
    String version = file + " " + Files.getLastModifiedTime(file) + " " + Files.size(file);
    if (last == null || !last.version().equals(version)) {
      last = new Workspace.Stored(text(file), version, true);
    }
    return last;
  }

  private String text(Path file) {
    try {
      return millrace.translator().convert(file);
    } catch (Refusal refusal) {
      return String.valueOf(refusal.getMessage())
          .lines()
          .map(line -> "# " + line + "\n")
          .collect(joining());
    }
  }
}
