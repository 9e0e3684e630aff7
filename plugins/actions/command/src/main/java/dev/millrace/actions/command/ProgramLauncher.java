package dev.millrace.actions.command;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.file.Location;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Argument;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds a program and starts it. Closing it removes the file of a script. */
final class ProgramLauncher implements Closeable {
  private final CommandAction.Settings settings;
  private final Location program;
  private final List<Argument> arguments;
  private final Map<String, String> environment;
  private final @Nullable Script script;
  private final Path path;
  private final Path folder;
  private @Nullable Path scriptFile;

  ProgramLauncher(
      CommandAction.Settings settings,
      List<Argument> arguments,
      Map<String, String> environment,
      @Nullable Script script) {
    this.settings = settings;
    this.arguments = arguments;
    this.environment = environment;
    this.script = script;
    program =
        script == null
            ? requireNonNull(settings.program())
            : new Location(script.interpreter().get(0), settings.folder().path());
    path = program.path().toAbsolutePath();
    folder = settings.folder().path().toAbsolutePath();
  }

  /** Returns the name for messages. If it is a whole command line by mistake, that is cut. */
  String name() {
    String text = program.text();
    return Files.exists(path) ? text : text.replaceFirst("(?s)\\s.*", " ...");
  }

  Process start() throws IOException {
    if (!Files.isDirectory(folder)) {
      throw new Failure("there is no folder " + settings.folder().path() + " to run in");
    }
    List<String> words = new ArrayList<>(List.of(isPath() ? path.toString() : program.text()));
    if (script != null) {
      // Only its owner can read it, whereas anyone can see an argument.
      scriptFile = Files.createTempFile("millrace-", ".script");
      Files.writeString(scriptFile, script.text());
      words.addAll(script.interpreter().subList(1, script.interpreter().size()));
      words.add(scriptFile.toAbsolutePath().toString());
    }
    arguments.forEach(argument -> words.add(argument.text()));
    ProcessBuilder builder = new ProcessBuilder(words).directory(folder.toFile());
    try {
      // Some programs trust this over their real working directory.
      builder.environment().replace("PWD", folder.toRealPath().toString());
      builder.environment().putAll(environment);
      return builder.start();
    } catch (IOException e) {
      // Only the inner exception leaves out the command.
      String reason = String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage());
      throw new Failure("cannot start " + name() + ": " + explained(reason), e.getCause());
    }
  }

  @Override
  public void close() throws IOException {
    if (scriptFile != null) {
      Files.deleteIfExists(scriptFile);
    }
  }

  private boolean isPath() {
    String text = program.text();
    return text.contains("/") || text.contains(File.separator);
  }

  private String explained(String reason) {
    if (!name().equals(program.text())) {
      return "program is one word; put the rest under arguments";
    } else if (isPath() && Files.isRegularFile(path) && !Files.isExecutable(path)) {
      return "it is not executable; use chmod +x, or run its interpreter";
    } else if (!reason.startsWith("error=2,")) {
      return reason.replaceFirst("^error=\\d+, ", "");
    } else if (isPath()) {
      return "the interpreter that it names is missing; check its first line, and its line ends";
    }
    return "it is not on the PATH"
        + (Files.isRegularFile(path) ? "; for the file here, write ./" + name() : "");
  }
}
