package dev.millrace.engine.cursor;

import dev.millrace.api.run.Failure;
import java.time.Duration;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** Fails for a cursor of text or bytes whose later values plainly will not sort higher. */
final class RisingText {
  private static final String MONTH =
      "(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?)";
  private static final Pattern DATE =
      Pattern.compile(
          "(?is)((mon|tue|wed|thu|fri|sat|sun)[a-z]*,? +)?("
              + "\\d\\d?([/.-])\\d\\d?\\4(\\d\\d){1,2}"
              + "|\\d\\d?[/.]\\d{4}"
              + "|\\d{4}[/.-](\\d[/.-]\\d\\d?|\\d\\d[/.-]\\d)"
              + "|\\d\\d?(st|nd|rd|th|\\.)?[ /-]?%1$s[ /,.-]*(\\d\\d){1,2}".formatted(MONTH)
              + "|\\d{4}[ /-]%1$s[ /-]\\d\\d?".formatted(MONTH)
              + "|%1$s\\.? +(\\d\\d?(st|nd|rd|th)?|\\d{4})".formatted(MONTH)
              + "|%1$s[/-]\\d\\d?[/-]\\d{4}".formatted(MONTH)
              + ")([ ,T:].*)?");
  private static final Pattern UUID =
      Pattern.compile("\\{?\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}}?");
  private static final Pattern BARE_RANDOM_UUID =
      Pattern.compile("\\p{XDigit}{12}4\\p{XDigit}{3}[89abAB]\\p{XDigit}{15}");
  private static final Pattern FRACTION = Pattern.compile("(?<=:\\d\\d)[.,]\\d+");
  private static final Pattern NUMBER = Pattern.compile("\\d+");
  private static final int TIME_DIGITS = 12;

  private RisingText() {}

  static void check(Object value, String field) {
    String text = value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : (String) value;
    if (isUnorderedUuid(text)) {
      throw new Failure(
          "the cursor %s has %s, a UUID that does not rise with time, so new rows would be missed; take a column that does, such as a time or a serial number"
              .formatted(field, Failure.quote(text)));
    } else if (DATE.matcher(text).matches()) {
      throw new Failure(
          "the cursor %1$s has the text %2$s, and dates written so do not sort by time, so new rows would be missed; give its type and format, as in `fields: {%1$s: {type: date, format: MM/dd/yyyy}}`"
              .formatted(field, Failure.quote(text)));
    }
  }

  /** Versions 6 and 7 start with the time. So does a ULID, which has no version. */
  private static boolean isUnorderedUuid(String text) {
    if (!UUID.matcher(text).matches() && !BARE_RANDOM_UUID.matcher(text).matches()) {
      return false;
    }
    String digits = text.replace("{", "").replace("-", "");
    long soon = System.currentTimeMillis() + Duration.ofDays(365).toMillis();
    return "67".indexOf(digits.charAt(TIME_DIGITS)) < 0
        && HexFormat.fromHexDigitsToLong(digits, 0, TIME_DIGITS) > soon;
  }

  /** As text, 10 comes before 9, and so would never be taken. */
  static void checkWidths(String one, String other, String field) {
    if (one.length() == other.length()) {
      return;
    }
    String first = FRACTION.matcher(one).replaceAll("");
    String second = FRACTION.matcher(other).replaceAll("");
    String shape = NUMBER.matcher(first).replaceAll("0");
    boolean rises = first.length() < second.length() == first.compareTo(second) < 0;
    if (first.length() != second.length()
        && !rises
        && shape.equals(NUMBER.matcher(second).replaceAll("0"))) {
      throw new Failure(
          "the cursor is text, where %s comes before %s, so new rows would be missed; %s"
              .formatted(
                  Failure.quote(first.length() > second.length() ? one : other),
                  Failure.quote(first.length() > second.length() ? other : one),
                  shape.equals("0")
                      ? "compare it as a number, with `fields: {%s: integer}`".formatted(field)
                      : "take a column that holds only the number, or a time"));
    }
  }
}
