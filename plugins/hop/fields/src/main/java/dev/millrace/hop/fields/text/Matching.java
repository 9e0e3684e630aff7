package dev.millrace.hop.fields.text;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.value.HopFunction;
import dev.millrace.hop.value.JavaRegex;
import dev.millrace.libraries.expressions.ExpressionFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Functions with Java's regular expressions. */
public final class Matching {
  private static final int LONGEST = 1 << 24;
  private static final Pattern ORDINARY = Pattern.compile("\\\\|\\$(?![\\d{])");

  private Matching() {}

  /** Replaces every match. In the new text {@code $1} is a group, and a backslash is itself. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_replace")
  public static final class Replace extends HopFunction {
    public Replace() {
      super(
          "text, text, text -> text",
          arguments ->
              JavaRegex.run(
                  arguments.text(1),
                  arguments.text(0),
                  matcher -> replaced(matcher, arguments.text(2))));
    }

    private static String replaced(Matcher matcher, String by) {
      String replacement = ORDINARY.matcher(by).replaceAll("\\\\$0");
      StringBuilder result = new StringBuilder();
      while (matcher.find()) {
        try {
          matcher.appendReplacement(result, replacement);
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
          throw new Failure("a dollar sign that names no group", e);
        }
        if (result.length() > LONGEST) {
          throw new Failure("too long a result");
        }
      }
      return matcher.appendTail(result).toString();
    }
  }

  /** Gives a group if the whole text matches. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_group")
  public static final class Capture extends HopFunction {
    public Capture() {
      super(
          "text, text, integer -> text",
          arguments ->
              JavaRegex.<@Nullable String>run(
                  arguments.text(1),
                  arguments.text(0),
                  matcher -> group(matcher, arguments.integer(2))));
    }

    private static @Nullable String group(Matcher matcher, long number) {
      if (number < 0 || number > matcher.groupCount()) {
        throw new Failure("a group that the regular expression lacks");
      }
      return matcher.matches() ? matcher.group((int) number) : null;
    }
  }
}
