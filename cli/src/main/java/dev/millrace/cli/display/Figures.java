package dev.millrace.cli.display;

import java.math.BigDecimal;

/** Numbers for people to read. Formatter is avoided, for the start-up time that it costs. */
final class Figures {
  private Figures() {}

  static String count(long count) {
    StringBuilder digits = new StringBuilder(Long.toString(count));
    for (int at = digits.length() - 3; at > (count < 0 ? 1 : 0); at -= 3) {
      digits.insert(at, ',');
    }
    return digits.toString();
  }

  static String seconds(double seconds) {
    return BigDecimal.valueOf(Math.round(seconds * 100), 2) + " s";
  }

  static String percent(double fraction) {
    return (int) (fraction * 100) + "%";
  }
}
