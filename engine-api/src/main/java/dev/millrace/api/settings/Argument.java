package dev.millrace.api.settings;

import dev.millrace.api.Refusal;
import java.nio.file.Path;
import java.util.regex.Pattern;

/**
 * A setting that is the value of a parameter, to be given to another file or action.
 *
 * @param text the value, with parameters filled in
 * @param base the folder that it starts from if it is used as a relative path: that of whoever gave
 *     its first characters
 * @param known false in a check, if only the run can tell the value; the text is then a placeholder
 * @param inherited whether a file may be given it without declaring it
 */
public record Argument(String text, Path base, boolean known, boolean inherited) {
  /** A value that only the run can tell. */
  public static final Argument UNKNOWN = new Argument("${}", Path.of(""), false);

  private static final Pattern NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_.-]*");

  /** Makes a value that is not inherited. */
  public Argument(String text, Path base, boolean known) {
    this(text, base, known, false);
  }

  /** Returns this value, for a file that need not declare it. */
  public Argument asInherited() {
    return new Argument(text, base, known, true);
  }

  /** Makes a value that is known. */
  public Argument(String text, Path base) {
    this(text, base, true);
  }

  /**
   * Checks the name of a parameter.
   *
   * @throws Refusal if it cannot be one
   */
  public static void checkName(String name) {
    if (!NAME.matcher(name).matches()) {
      throw new Refusal(
          name, "\"" + name + "\" cannot name a parameter; use letters, digits and _");
    }
  }
}
