package dev.millrace.hop.projects.run;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Refusal;
import dev.millrace.api.command.Command;
import dev.millrace.api.command.Installation;
import dev.millrace.api.settings.Doc;
import dev.millrace.hop.file.Unsupported;
import java.io.PrintStream;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;

/** Runs a file as Hop's hop-run would, with its exit codes. */
@ExtensionOf(point = Command.class, name = "hop-run")
@Doc("Run an Apache Hop pipeline or workflow, with the flags of Hop's hop-run.")
public final class HopRunCommand implements Command {
  private static final int FAILED = 1;
  private static final int NOT_SUPPORTED = 2;
  private static final int WRONG_FLAGS = 9;

  @Override
  public int run(List<String> arguments, Installation millrace) {
    return run(arguments, System.getenv(), millrace, System.err);
  }

  static int run(
      List<String> arguments,
      Map<String, String> environmentVariables,
      Installation millrace,
      PrintStream errors) {
    Flags flags = new Flags();
    CommandLine line = new CommandLine(flags).setExpandAtFiles(false);
    try {
      line.parseArgs(arguments.toArray(String[]::new));
      if (flags.help) {
        line.usage(millrace.out());
        return 0;
      }
      Launch launch = Launch.of(flags, environmentVariables);
      return millrace.run(launch.file(), launch.arguments(), launch.options());
    } catch (CommandLine.ParameterException e) {
      errors.println("millrace: " + withoutValues(e) + "\nSee millrace hop-run --help.");
      return WRONG_FLAGS;
    } catch (Refusal | InvalidPathException e) {
      String message = String.valueOf(e.getMessage());
      errors.println("millrace: " + message);
      return Unsupported.isIn(message) ? NOT_SUPPORTED : FAILED;
    }
  }

  /** A word that is out of place may be a password, or the part of one after a space. */
  private static String withoutValues(CommandLine.ParameterException mistake) {
    if (mistake instanceof CommandLine.UnmatchedArgumentException stray) {
      return stray.getUnmatched().stream()
          .findFirst()
          .map(word -> word.split("=", 2)[0])
          .filter(word -> word.matches("-[a-z]{1,2}|--[a-z-]+"))
          .map(flag -> "there is no flag " + flag)
          .orElse("a word follows no flag; put commas between values, and quotes around spaces");
    }
    return String.valueOf(mistake.getMessage()).replaceFirst("(?s) but found .*", "");
  }
}
