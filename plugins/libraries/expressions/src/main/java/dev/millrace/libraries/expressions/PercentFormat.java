package dev.millrace.libraries.expressions;

import dev.millrace.api.run.Failure;

/** Rewrites a format such as {@code %d/%m/%Y} in the letters that the rest of Millrace uses. */
final class PercentFormat {
  private PercentFormat() {}

  static boolean hasTimeOfDay(String format) {
    String plain = format.replace("%%", "").replace("%-", "%");
    return plain.contains("%H") || plain.contains("%I");
  }

  static String forWriting(String format, boolean ofDate) {
    if (ofDate && hasTimeOfDay(format)) {
      throw new Failure("a date has no time of day; cast it to a timestamp");
    }
    return rewrite(format, false);
  }

  static String forReading(String format) {
    return rewrite(format, true);
  }

  private static String rewrite(String format, boolean reading) {
    StringBuilder pattern = new StringBuilder();
    StringBuilder literal = new StringBuilder();
    boolean afterLetters = false;
    for (int at = 0; at < format.length(); at++) {
      if (format.charAt(at) != '%' || format.startsWith("%%", at)) {
        literal.append(format.charAt(at));
        at += format.charAt(at) == '%' ? 1 : 0;
        continue;
      }
      int end = Math.min(format.length(), at + (format.startsWith("%-", at) ? 3 : 2));
      String letters = letters(format.substring(at, end));
      // A number that stands apart from others is read with or without its leading zero.
      boolean apart = !(afterLetters && literal.isEmpty()) && !format.startsWith("%", end);
      if (reading && apart && letters.length() == 2 && !letters.equals("yy")) {
        letters = letters.substring(1);
      }
      pattern.append(quoted(literal));
      if (!pattern.isEmpty() && pattern.charAt(pattern.length() - 1) == letters.charAt(0)) {
        // An empty section keeps two runs of one letter apart.
        pattern.append("[]");
      }
      pattern.append(letters);
      literal.setLength(0);
      afterLetters = true;
      at = end - 1;
    }
    return pattern.append(quoted(literal)).toString();
  }

  private static String quoted(StringBuilder literal) {
    String text = literal.toString().replace("'", "''");
    boolean plain = text.chars().allMatch(c -> " -/:.,'".indexOf(c) >= 0);
    return plain ? text : "'" + text + "'";
  }

  private static String letters(String code) {
    return switch (code) {
      case "%Y" -> "yyyy";
      case "%y" -> "yy";
      case "%m" -> "MM";
      case "%-m" -> "M";
      case "%b" -> "MMM";
      case "%B" -> "MMMM";
      case "%d" -> "dd";
      case "%-d" -> "d";
      case "%j" -> "DDD";
      case "%a" -> "EEE";
      case "%A" -> "EEEE";
      case "%H" -> "HH";
      case "%-H" -> "H";
      case "%I" -> "hh";
      case "%-I" -> "h";
      case "%p" -> "a";
      case "%M" -> "mm";
      case "%S" -> "ss";
      case "%g" -> "SSS";
      case "%f" -> "SSSSSS";
      case "%n" -> "SSSSSSSSS";
      case "%z" -> "xxx";
      default ->
          throw new Failure(
              Failure.quote(code)
                  + " is no part of a format; the usual ones are %Y, %m, %d, %H, %M and %S");
    };
  }
}
