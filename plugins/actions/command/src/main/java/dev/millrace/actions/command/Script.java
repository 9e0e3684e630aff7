package dev.millrace.actions.command;

import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Argument;
import dev.millrace.api.settings.Origin;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * A script in which no parameter's value can become code. A plain word stays where it is. For any
 * other value the shell gets a variable, whose content it never parses.
 *
 * @param interpreter the program, and any argument that the first line gives it
 */
record Script(List<String> interpreter, String text) {
  private static final String LETTER = "\\p{L}\\p{N}_./:@%+=,-";
  private static final Pattern WORD = Pattern.compile("[" + LETTER + "]*");
  private static final Pattern WORDS = Pattern.compile("[ " + LETTER + "]*");
  private static final Pattern SHELL = Pattern.compile("(.*[/ ])?(ba|da|k|z|a)?sh( .*)?");

  /** Commands that would parse a value as the shell's code again. */
  private static final Pattern SHELL_AGAIN =
      Pattern.compile(
          "(?<![\\w.-])(eval|ssh|su|trap|let|declare|typeset|watch|(ba|da|k|z|a)?sh)\\s|\\(\\(|\\$\\[|\\[\\[");

  /** Those that may get a value from any line: through a variable, a file or a pipe. */
  private static final Pattern SHELL_ANYWHERE =
      Pattern.compile(
          "(?m)^(?![ \\t]*#).*((?<![\\w.-])eval\\s|(\\|[ \\t]*|\\bsudo )(/\\S*/)?(ba|da|k|z|a)?sh(?![\\w.-])|(?<![\\w.-])(ba|da|k|z|a)?sh[ \\t]+-\\w*c)");

  /** Those that mostly take code in some other language. */
  private static final Pattern OTHER_CODE =
      Pattern.compile("\\b(g?awk|sed|xargs|sqlite3)\\s|\\s(-c|-e|--command|--execute)\\b");

  /** Returns whether a parameter only stands for itself, and so is left to the script. */
  static boolean isUnset(String name, String value) {
    return value.equals("${" + name + "}");
  }

  /** Makes one, and adds the variables that it needs to an environment. */
  static Script of(
      Argument written, Map<String, Argument> parameters, Map<String, String> environment) {
    String text = written.text();
    String first = text.lines().findFirst().orElse("");
    String line = first.startsWith("#!") ? first.substring(2).strip() : "sh";
    List<String> interpreter = List.of(line.split("\\s+", 2));
    boolean isShell = SHELL.matcher(line).matches();
    boolean reparses = isShell && SHELL_ANYWHERE.matcher(ownText(written)).find();
    StringBuilder safe = new StringBuilder();
    int at = 0;
    for (Origin.Span span : written.known() ? written.origin().filled() : List.<Origin.Span>of()) {
      if (span.start() < at || span.start() == span.end()) {
        continue;
      }
      safe.append(text, at, span.start());
      at = span.end();
      String value = text.substring(span.start(), at);
      if (WORD.matcher(value).matches()
          || parameters.entrySet().stream()
              .anyMatch(
                  each -> isUnset(each.getKey(), value) && each.getValue().text().equals(value))) {
        safe.append(value);
        continue;
      }
      String name = "MILLRACE_VALUE_" + at;
      safe.append(standIn(value, name, safe.toString(), isShell, reparses));
      if (value.indexOf('\0') >= 0) {
        throw new Failure("a parameter in the script holds a NUL character");
      }
      environment.put(name, value);
    }
    return new Script(interpreter, safe.append(text, at, text.length()).toString());
  }

  /** Returns the script with blanks in place of the parameters' values. */
  private static String ownText(Argument written) {
    char[] text = written.text().toCharArray();
    for (Origin.Span span : written.known() ? written.origin().filled() : List.<Origin.Span>of()) {
      Arrays.fill(text, span.start(), span.end(), ' ');
    }
    return new String(text);
  }

  private static String standIn(
      String value, String name, String before, boolean isShell, boolean reparses) {
    ShellQuoting scan = new ShellQuoting(before);
    ShellQuoting.Place place = isShell ? scan.place() : ShellQuoting.Place.OTHER_LANGUAGE;
    boolean words = WORDS.matcher(value).matches();
    String command = before.substring(scan.startOfCommand());
    boolean foreign =
        place == ShellQuoting.Place.OTHER_LANGUAGE || place == ShellQuoting.Place.HERE_DOCUMENT;
    if (place != ShellQuoting.Place.COMMENT
        && (place == ShellQuoting.Place.UNCERTAIN
            || (isShell && SHELL_AGAIN.matcher(command).find())
            || (!words && (foreign || reparses || OTHER_CODE.matcher(command).find())))) {
      throw new Failure(
          "in line %s of the script, a parameter's value is no plain word and could become code; pass it as an argument, or read it from the environment"
              .formatted(before.chars().filter(letter -> letter == '\n').count() + 1));
    }
    String reference = "${" + name + "}";
    return switch (place) {
      // Words stay several words there, as a list of options needs.
      case BARE -> words ? reference : '"' + reference + '"';
      case SINGLE_QUOTES -> "'\"" + reference + "\"'";
      case HERE_DOCUMENT, OTHER_LANGUAGE -> value;
      default -> reference;
    };
  }
}
