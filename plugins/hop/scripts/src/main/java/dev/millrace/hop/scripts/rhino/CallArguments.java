package dev.millrace.hop.scripts.rhino;

import java.util.Date;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Context;

/** The arguments of one call of a built-in function. */
final class CallArguments {
  private final @Nullable Object[] values;

  CallArguments(@Nullable Object[] values) {
    this.values = values;
  }

  int size() {
    return values.length;
  }

  @Nullable Object get(int index) {
    return values[index];
  }

  String text(int index) {
    return Context.toString(values[index]);
  }

  /** Returns a code such as that of a unit, whose case does not count. */
  String code(int index) {
    return text(index).toLowerCase(Locale.ROOT);
  }

  double number(int index) {
    return Context.toNumber(values[index]);
  }

  int rounded(int index) {
    return (int) Math.round(number(index));
  }

  Date date(int index) {
    return (Date) Context.jsToJava(values[index], Date.class);
  }

  /** Returns the language that an argument names, or American English if there is none. */
  Locale locale(int index) {
    return index < size() ? Locale.forLanguageTag(code(index)) : Locale.US;
  }
}
