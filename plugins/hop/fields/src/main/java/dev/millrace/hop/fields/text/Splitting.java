package dev.millrace.hop.fields.text;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.value.HopFunction;
import dev.millrace.libraries.expressions.Arguments;
import dev.millrace.libraries.expressions.ExpressionFunction;
import org.jspecify.annotations.Nullable;

/**
 * Functions that pick one piece of text. After the text and which piece, each takes the delimiter,
 * the enclosure, the escape, and whether a piece loses its enclosure.
 */
public final class Splitting {
  private Splitting() {}

  /** Picks a piece by its place, from 1. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_piece")
  public static final class ByPlace extends HopFunction {
    public ByPlace() {
      super(
          "text, integer, text, text, text, boolean -> text",
          arguments -> first(arguments, (number, piece) -> number == arguments.integer(1)));
    }
  }

  /** Picks the first piece that starts with some text. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_labelled_piece")
  public static final class ByLabel extends HopFunction {
    public ByLabel() {
      super(
          "text, text, text, text, text, boolean -> text",
          arguments -> first(arguments, (number, piece) -> piece.startsWith(arguments.text(1))));
    }
  }

  private interface Wanted {
    boolean test(int number, String piece);
  }

  private static @Nullable String first(Arguments arguments, Wanted wanted) {
    String text = arguments.text(0);
    String delimiter = arguments.text(2);
    String enclosure = arguments.text(3);
    String escape = arguments.text(4);
    int at = 0;
    for (int number = 1; at < text.length(); number++, at += delimiter.length()) {
      StringBuilder piece = new StringBuilder();
      boolean enclosed = false;
      while (at < text.length() && (enclosed || !isAt(text, at, delimiter))) {
        int length = 1;
        if (isAt(text, at, escape) && isAt(text, at + escape.length(), delimiter) && !enclosed) {
          at += escape.length();
          length = delimiter.length();
        } else if (isAt(text, at, enclosure)) {
          enclosed = !enclosed;
          length = enclosure.length();
        }
        piece.append(text, at, at + length);
        at += length;
      }
      String found = (Boolean) arguments.get(5) ? unwrapped(piece, enclosure) : piece.toString();
      if (wanted.test(number, found)) {
        return found;
      }
    }
    return null;
  }

  private static boolean isAt(String text, int at, String mark) {
    return !mark.isEmpty() && text.startsWith(mark, at);
  }

  private static String unwrapped(StringBuilder piece, String enclosure) {
    int first = piece.indexOf(enclosure);
    int last = piece.lastIndexOf(enclosure);
    if (last > first) {
      piece.delete(last, last + enclosure.length()).delete(first, first + enclosure.length());
    }
    return piece.toString();
  }
}
