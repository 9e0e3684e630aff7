package dev.millrace.hop.value;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Refusal;
import dev.millrace.api.run.Failure;
import dev.millrace.api.run.RegexInput;
import dev.millrace.libraries.expressions.Arguments;
import dev.millrace.libraries.expressions.ExpressionFunction;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Runs Java's regular expressions, which Hop's are. They backtrack, so their work is limited. */
public final class JavaRegex {
  private static final int MOST_KEPT = 256;
  private static final ThreadLocal<Map<String, Pattern>> KEPT =
      ThreadLocal.withInitial(HashMap::new);

  private JavaRegex() {}

  /** Returns a regular expression as it is, or throws a {@link Refusal} if it is none. */
  public static String checked(String regex) {
    try {
      compile(regex);
      return regex;
    } catch (Failure e) {
      throw new Refusal(Failure.quote(regex) + " is " + e.getMessage());
    }
  }

  /** Returns how many groups a {@linkplain #checked checked} one has. */
  public static int groupsOf(String regex) {
    return compile(regex).matcher("").groupCount();
  }

  /**
   * Returns what some work makes of a matcher.
   *
   * @throws Failure if the expression is not valid, or the work has no end in sight
   */
  public static <T extends @Nullable Object> T run(
      String regex, String text, Function<Matcher, T> work) {
    try {
      return work.apply(compile(regex).matcher(new RegexInput(text)));
    } catch (StackOverflowError e) {
      throw new Failure("text too long for a group that repeats; repeat a class such as [ab]", e);
    }
  }

  /** Returns whether a whole name fits a mask, which a failure quotes. */
  public static boolean matchesName(String mask, String name) {
    try {
      return run(mask, name, Matcher::matches);
    } catch (Failure e) {
      throw new Failure(Failure.quote(mask) + " is " + e.getMessage(), e);
    }
  }

  private static Pattern compile(String regex) {
    Map<String, Pattern> kept = KEPT.get();
    if (kept.size() > MOST_KEPT) {
      kept.clear();
    }
    try {
      return kept.computeIfAbsent(regex, Pattern::compile);
    } catch (PatternSyntaxException e) {
      throw new Failure("not a regular expression (" + e.getDescription() + ")", e);
    }
  }

  /** Tests whether the whole of some text matches. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_matches")
  public static final class Matches implements ExpressionFunction {
    @Override
    public String signatures() {
      return "text, text -> boolean";
    }

    @Override
    public Object apply(Arguments arguments) {
      return run(arguments.text(1), arguments.text(0), Matcher::matches);
    }
  }
}
