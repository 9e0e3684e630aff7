package dev.millrace.cli;

import dev.millrace.engine.yaml.RefusedException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.IExecutionExceptionHandler;
import picocli.CommandLine.IParameterExceptionHandler;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * Tells of a mistake in a command's words, or of its failure, and gives the exit status. Lambdas in
 * its place would keep picocli's classes out of the launcher's archive, and slow every start.
 */
final class CommandFailures implements IParameterExceptionHandler, IExecutionExceptionHandler {
  @Override
  public int handleExecutionException(Exception failure, CommandLine failed, ParseResult parsed) {
    if (failure instanceof RefusedException) {
      Logging.current().refusal(String.valueOf(failure.getMessage()));
      return Main.REFUSED;
    }
    Main.tell(failure);
    return Main.FAILED;
  }

  @Override
  public int handleParseException(ParameterException mistake, String[] arguments) {
    CommandLine command = mistake.getCommandLine();
    if (command.getParent() == null && command.getParseResult().originalArgs().isEmpty()) {
      command.usage(System.err);
      return Main.REFUSED;
    }
    StringWriter text = new StringWriter();
    PrintWriter lines = new PrintWriter(text);
    lines.println("millrace: " + withoutValues(mistake, List.of(arguments)));
    UnmatchedArgumentException.printSuggestions(mistake, lines);
    lines.print("See " + command.getCommandSpec().qualifiedName() + " --help.");
    Logging.current().refusal(text.toString());
    return Main.REFUSED;
  }

  /** A word that is out of place may be a password, or the part of one after a space. */
  private static String withoutValues(ParameterException mistake, List<String> arguments) {
    String message = String.valueOf(mistake.getMessage());
    if (mistake instanceof UnmatchedArgumentException stray && !stray.getUnmatched().isEmpty()) {
      int at = arguments.indexOf(stray.getUnmatched().get(0));
      return at > 0 && arguments.get(at - 1).contains("=") && !stray.isUnknownOption()
          ? "word " + (at + 1) + " follows no option; put quotes around a value with spaces"
          : message.replaceFirst("(?s)=.*", "=...'");
    }
    return message.replaceFirst("(?s)(?<=KEY=VALUE format) but was .*", "");
  }
}
