package dev.millrace.cli.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.millrace.api.command.RunParameters.Chosen;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.UUID;

/**
 * What was chosen in the studio for one file. It lies beside the history, which is the user's own,
 * and not in the project, which others may share.
 *
 * @param variables the environment variables that say where the history is
 */
public record RememberedValues(Map<String, String> variables, Path file) {
  private static final Chosen NOTHING = new Chosen(Map.of(), null);
  private static final String VERSION = "1";
  private static final String PARAMETER = "parameter.";

  /** Returns nothing in place of what cannot be read. */
  public Chosen read() {
    Properties stored = new Properties();
    try (InputStream in = Files.newInputStream(place())) {
      stored.load(in);
    } catch (IOException | IllegalArgumentException e) {
      return NOTHING;
    }
    Map<String, String> parameters = new HashMap<>();
    for (String key : stored.stringPropertyNames()) {
      if (key.startsWith(PARAMETER)) {
        parameters.put(key.substring(PARAMETER.length()), stored.getProperty(key));
      }
    }
    return VERSION.equals(stored.getProperty("version"))
        ? new Chosen(parameters, stored.getProperty("environment"))
        : NOTHING;
  }

  /** Stores it, or returns why it cannot. */
  public Optional<String> write(Chosen chosen) {
    try {
      Path place = place();
      if (chosen.equals(read())) {
        return Optional.empty();
      } else if (chosen.equals(NOTHING)) {
        Files.deleteIfExists(place);
      } else {
        PrivateFiles.makeFolder(requireNonNull(place.getParent()));
        PrivateFiles.replace(place, place.resolveSibling("." + UUID.randomUUID()), bytes(chosen));
      }
      return Optional.empty();
    } catch (IOException e) {
      return Optional.of(RunHistory.causeOf(e));
    }
  }

  private byte[] bytes(Chosen chosen) throws IOException {
    Properties stored = new Properties();
    stored.setProperty("version", VERSION);
    stored.setProperty("file", RunHistory.nameOf(file));
    chosen.parameters().forEach((name, value) -> stored.setProperty(PARAMETER + name, value));
    String environment = chosen.environment();
    if (environment != null) {
      stored.setProperty("environment", environment);
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    stored.store(bytes, null);
    return bytes.toByteArray();
  }

  private Path place() throws IOException {
    return RunHistory.of(variables)
        .orElseThrow(() -> new IOException("the history is off"))
        .folder()
        .resolve("studio")
        .resolve(UUID.nameUUIDFromBytes(RunHistory.nameOf(file).getBytes(UTF_8)) + ".properties");
  }
}
