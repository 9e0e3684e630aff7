package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.index.IndexEntry;
import dev.millrace.engine.metrics.RunFailure;
import dev.millrace.engine.plugin.Versions;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ScopeType;

/** The {@code millrace} command. */
@Command(
    name = "millrace",
    description = "Runs data pipelines and workflows.",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    scope = ScopeType.INHERIT)
public final class Main {
  static final int SUCCEEDED = 0;
  static final int FAILED = 1;
  static final int REFUSED = 2;

  /**
   * The real standard output. System.out leads to standard error, so no plugin prints among rows.
   */
  static final PrintStream OUT =
      new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8);

  private Main() {}

  public static void main(String[] arguments) {
    settleTheProcess();
    String name = arguments.length == 0 ? "" : arguments[0];
    if (name.equals("run")) {
      new Preloader().start();
    }
    Logging.openFor(List.of(arguments));
    Logging.configure(List.of(arguments).contains("--verbose"));
    // Picocli would look these up by reflection, at a cost in start-up time.
    System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
    System.setProperty("picocli.disable.closures", "true");
    Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> tell(failure));
    int status;
    try {
      status = fromPlugin(name, arguments).orElseGet(() -> execute(commandLine(name), arguments));
    } catch (RuntimeException | Error e) {
      tell(e);
      status = FAILED;
    }
    if (OUT.checkError()) {
      Logging.current().failure(new RunFailure("millrace: cannot write standard output"));
      status = Math.max(status, FAILED);
    }
    Exit.with(status);
  }

  /** Shows a failure that nothing has put into words. */
  static void tell(Throwable failure) {
    if (RunFailure.isOutOfMemory(failure)) {
      Logging.current().failure(new RunFailure("millrace: " + RunFailure.of(failure).message()));
    } else {
      Logging.current().crash(failure);
    }
  }

  /**
   * Neither a message nor a plugin's result may depend on the machine's settings, and no plugin has
   * a say in standard output or the exit status.
   */
  static void settleTheProcess() {
    Locale.setDefault(Locale.ROOT);
    System.setProperty("user.timezone", "UTC");
    System.setErr(new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8));
    System.setOut(System.err);
    Exit.watch();
  }

  /** Runs a plugin's command, if the name is that of one. */
  private static Optional<Integer> fromPlugin(String name, String[] arguments) {
    if (commands().containsKey(name) || !IndexEntry.isTypeName(name)) {
      return Optional.empty();
    }
    CommandLine command =
        new CommandLine(new PluginCommand(name)).setCommandName("millrace " + name);
    int status = execute(command, Arrays.copyOfRange(arguments, 1, arguments.length));
    return status == SUCCEEDED && command.getExecutionResult() == null
        ? Optional.empty()
        : Optional.of(status);
  }

  private static int execute(CommandLine command, String[] arguments) {
    CommandFailures failures = new CommandFailures();
    return command
        .setOut(new PrintWriter(OUT, true, UTF_8))
        .setExpandAtFiles(false)
        .setParameterExceptionHandler(failures)
        .setExecutionExceptionHandler(failures)
        .execute(arguments);
  }

  private static Map<String, Class<?>> commands() {
    Map<String, Class<?>> commands = new LinkedHashMap<>();
    commands.put("run", RunCommand.class);
    commands.put("check", CheckCommand.class);
    commands.put("explain", ExplainCommand.class);
    commands.put("preview", PreviewCommand.class);
    commands.put("profile", ProfileCommand.class);
    commands.put("test", TestCommand.class);
    commands.put("init", InitCommand.class);
    commands.put("history", HistoryCommand.class);
    commands.put("state", StateCommand.class);
    commands.put("serve", ServeCommand.class);
    commands.put("convert", ConvertCommand.class);
    commands.put("plugins", PluginsCommand.class);
    commands.put("new-plugin", NewPluginCommand.class);
    commands.put("schema", SchemaCommand.class);
    commands.put("completion", CompletionCommand.class);
    return commands;
  }

  /** Returns the command with one subcommand or, if there is none of that name, all of them. */
  static CommandLine commandLine(String wanted) {
    CommandLine main = new CommandLine(new Main());
    Map<String, Class<?>> commands = commands();
    // Reading a command's annotations costs start-up time.
    if (commands.containsKey(wanted)) {
      return main.addSubcommand(wanted, commands.get(wanted));
    }
    // A reference to a method of CommandLine would keep that class out of the launcher's archive.
    for (Map.Entry<String, Class<?>> command : commands.entrySet()) {
      main.addSubcommand(command.getKey(), command.getValue());
    }
    if (!List.of("-V", "--version").contains(wanted)) {
      PluginCommand.descriptions()
          .forEach(
              (name, description) -> {
                CommandSpec listed = CommandSpec.create();
                listed.usageMessage().description(description);
                if (!commands.containsKey(name)) {
                  main.addSubcommand(name, listed);
                }
              });
    }
    return main;
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {
        "Millrace " + Versions.millrace() + " (engine-api " + Versions.api() + ")"
      };
    }
  }
}
