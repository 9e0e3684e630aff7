package dev.millrace.api.key;

import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Shorthand;
import java.io.Serializable;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One field of an order. It can be a setting too.
 *
 * @param field the field's name
 * @param descending whether larger values come first
 * @param ignoreCase whether text that differs only in case is equal
 * @param locale the language whose alphabet orders text, or null for code points
 * @param nulls where nulls go, or null if they are the smallest value
 */
public record SortKey(
    @Shorthand @Doc("The field to order by.") String field,
    @Default("false") @Doc("Put larger values first.") boolean descending,
    @Default("false") @Doc("Treat text that differs only in case as equal.") boolean ignoreCase,
    @Doc("Order text by a language's alphabet, such as `de` or `sv-SE`, not by code point.")
        @Nullable Locale locale,
    @Doc("Where nulls go. Without it, null is the smallest value.") @Nullable Nulls nulls)
    implements Serializable {

  /** Where nulls go, whatever the direction. */
  public enum Nulls {
    /** Before every value. */
    FIRST,
    /** After every value. */
    LAST
  }

  /** Drops a {@code nulls} that only repeats the default, so that equal orders are equal. */
  public SortKey {
    if (nulls == (descending ? Nulls.LAST : Nulls.FIRST)) {
      nulls = null;
    }
  }

  /** Returns the plain ascending order of a field. */
  public static SortKey ascending(String field) {
    return new SortKey(field, false, false, null, null);
  }

  /** Returns whether nulls come before every value. */
  public boolean nullsFirst() {
    return nulls == null ? !descending : nulls == Nulls.FIRST;
  }

  /** Returns the key in words, such as {@code day descending}. */
  @Override
  public String toString() {
    return field
        + (descending ? " descending" : " ascending")
        + (ignoreCase ? " ignoring case" : "")
        + (locale == null ? "" : " in locale " + locale.toLanguageTag())
        + (nulls == null ? "" : nullsFirst() ? " with nulls first" : " with nulls last");
  }
}
