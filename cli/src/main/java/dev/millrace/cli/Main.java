package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.engine.plugin.Versions;
import dev.millrace.engine.yaml.RefusedException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code millrace} command. */
@Command(
    name = "millrace",
    description = "Runs data pipelines.",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    scope = ScopeType.INHERIT,
    subcommands = {RunCommand.class, CheckCommand.class, ExplainCommand.class})
public final class Main {
  static final int SUCCEEDED = 0;
  static final int FAILED = 1;
  static final int REFUSED = 2;

  private Main() {}

  public static void main(String[] arguments) {
    // Neither a message nor a plugin's result may depend on the machine's settings.
    Locale.setDefault(Locale.ROOT);
    System.setOut(new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8));
    System.setErr(new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8));
    Logging.configure(List.of(arguments).contains("--verbose"));
    // Picocli would look these up by reflection, at a cost in start-up time.
    System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
    System.setProperty("picocli.disable.closures", "true");
    System.exit(
        new CommandLine(new Main())
            .setExpandAtFiles(false)
            .setParameterExceptionHandler((mistake, all) -> explain(mistake))
            .setExecutionExceptionHandler(
                (failure, command, parsed) -> {
                  if (failure instanceof RefusedException) {
                    System.err.println(failure.getMessage());
                    return REFUSED;
                  }
                  throw failure;
                })
            .execute(arguments));
  }

  private static int explain(ParameterException mistake) {
    CommandLine command = mistake.getCommandLine();
    if (command.getParent() == null && command.getParseResult().originalArgs().isEmpty()) {
      command.usage(System.err);
      return REFUSED;
    }
    System.err.println("millrace: " + mistake.getMessage());
    UnmatchedArgumentException.printSuggestions(mistake, System.err);
    System.err.println("See " + command.getCommandSpec().qualifiedName() + " --help.");
    return REFUSED;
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
