package dev.millrace.engine.settings;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Refusal;
import dev.millrace.api.file.FileProblem;
import dev.millrace.api.file.Location;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.engine.yaml.Node;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Where a secret of an environment is kept. No message quotes what is found there. */
public record SecretSource(
    @Doc("The environment variable that holds it.") @Nullable String env,
    @Doc("The file that holds it.") @Nullable Location file,
    @Doc("The program that prints it, and its arguments. No shell reads them.")
        @Nullable List<String> command,
    @Default("30s") @Doc("How long the program may take.") Duration timeout) {
  private static final int MOST_BYTES = 64 << 10;
  private static final List<String> KINDS = List.of("env", "file", "command");

  /** Reports what is wrong with its keys. Its values are filled in only if it is used. */
  public static void check(Node.Entry secret, Binder binder) {
    Map<String, Node.Entry> keys =
        secret.value() instanceof Node.Mapping map ? map.entries() : Map.of();
    List<String> kinds = KINDS.stream().filter(keys::containsKey).toList();
    if (kinds.size() != 1
        || keys.size() > (keys.containsKey("timeout") ? 2 : 1)
        || keys.values().stream()
            .anyMatch(key -> key.value().isNull() || key.value().asList().isEmpty())) {
      binder.report(
          secret.key(),
          "the secret %s takes one of {env: VARIABLE}, {file: PATH} and {command: [PROGRAM, ...]}"
              .formatted(secret.key().text()));
    }
  }

  /**
   * Returns the secret.
   *
   * @param folder where the program runs
   * @throws Refusal if it cannot be had
   */
  String fetch(Path folder, Secrets secrets) {
    if (env != null) {
      String value = secrets.variable(env);
      if (value == null || value.isEmpty()) {
        throw new Refusal(
            "the environment variable " + env + (value == null ? " is not set" : " is empty"));
      }
      return value;
    } else if (file != null) {
      return read(file.path());
    } else if (command == null || command.isEmpty()) {
      throw new Refusal("command names no program");
    }
    return run(command, folder);
  }

  private static String read(Path path) {
    // A pipe could keep the run waiting for ever.
    if (Files.exists(path) && !Files.isRegularFile(path)) {
      throw new Refusal(path + " is not a plain file");
    }
    try (InputStream in = Files.newInputStream(path)) {
      return text(in.readNBytes(MOST_BYTES + 1), path.toString());
    } catch (IOException e) {
      throw new Refusal(path + " cannot be read: " + FileProblem.reason(e));
    }
  }

  private String run(List<String> words, Path folder) {
    String program = words.get(0);
    List<String> line = new ArrayList<>(words);
    line.set(0, program.contains("/") ? folder.resolve(program).toString() : program);
    Process process;
    try {
      process =
          new ProcessBuilder(line)
              .directory(folder.toFile())
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
    } catch (IOException e) {
      throw new Refusal(
          program.contains(" ")
              ? "command cannot be started; write the program and each argument as an item of a list"
              : program + " cannot be started; check that it is installed, and can be executed");
    }
    try {
      process.getOutputStream().close();
      return text(outputOf(process, program), "the output of " + program);
    } catch (IOException e) {
      throw new Refusal("the output of " + program + " cannot be read: " + FileProblem.reason(e));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Refusal(program + " was stopped");
    } finally {
      if (process.isAlive()) {
        List<ProcessHandle> children = process.descendants().toList();
        process.destroyForcibly();
        children.forEach(ProcessHandle::destroyForcibly);
      }
    }
  }

  /** It never blocks in a read, since an agent that the program starts may keep the pipe open. */
  private byte[] outputOf(Process process, String program)
      throws IOException, InterruptedException {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    long started = System.nanoTime();
    try (InputStream in = process.getInputStream()) {
      for (boolean ended = false; !ended; ) {
        ended = process.waitFor(10, TimeUnit.MILLISECONDS);
        output.write(in.readNBytes(in.available()));
        if (output.size() > MOST_BYTES) {
          return output.toByteArray();
        } else if (!ended && System.nanoTime() - started > timeout.toNanos()) {
          throw new Refusal(
              program + " has not ended in time; if it waits for no answer, give a longer timeout");
        }
      }
    }
    if (process.exitValue() != 0) {
      throw new Refusal(
          "%s ended with the status %s; run it yourself to see what it says"
              .formatted(program, process.exitValue()));
    }
    return output.toByteArray();
  }

  /** Editors and shells add a byte order mark and line breaks, and PowerShell writes UTF-16. */
  private static String text(byte[] bytes, String source) {
    if (bytes.length > MOST_BYTES) {
      throw new Refusal(source + " is larger than the limit of 64 KiB");
    }
    boolean wide = bytes.length > 1 && (bytes[0] & bytes[1] & 0xfe) == 0xfe;
    String text;
    try {
      text = (wide ? UTF_16 : UTF_8).newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw new Refusal(source + " is not text in UTF-8");
    }
    int start = text.startsWith("\ufeff") ? 1 : 0;
    int end = text.length();
    while (end > start && "\r\n".indexOf(text.charAt(end - 1)) >= 0) {
      end--;
    }
    if (end == start) {
      throw new Refusal(source + " is empty");
    }
    return text.substring(start, end);
  }
}
