package dev.millrace.hop.reshaping;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.value.JavaRegex;
import dev.millrace.libraries.expressions.Arguments;
import dev.millrace.libraries.expressions.ExpressionFunction;

/** Puts {@link #MARK} between the pieces into which one of Java's regular expressions cuts text. */
@ExtensionOf(point = ExpressionFunction.class, name = "hop_split")
public final class SplitFunction implements ExpressionFunction {
  /** Unicode keeps this code for a program's own use, so that no text should hold it. */
  static final String MARK = "\ufdd0";

  @Override
  public String signatures() {
    return "text, text -> text";
  }

  @Override
  public Object apply(Arguments arguments) {
    String text = arguments.text(0);
    if (text.contains(MARK)) {
      throw new Failure("text that holds U+FDD0, which is no character");
    }
    // As in String.split, an empty match at the start gives no empty piece.
    return JavaRegex.run(
        arguments.text(1),
        text,
        matcher -> matcher.replaceAll(match -> match.end() == 0 ? "" : MARK));
  }
}
