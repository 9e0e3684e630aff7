package dev.millrace.profile;

import dev.millrace.api.data.Type;
import dev.millrace.libraries.formats.Parser;
import dev.millrace.libraries.formats.Spaces;
import dev.millrace.libraries.formats.Style;
import dev.millrace.libraries.formats.ValueSettings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The readings of one column. Each is added with the first value that could suit it, so none has
 * missed a value. They parse by the formats library's rules, and the plainest come first.
 */
final class TextReadings {
  static final int MOST = 56;

  private static final List<Map<String, Object>> NOTATIONS =
      Stream.of(".", ",", ".,", ",.", ", ", ". ", ".'").map(TextReadings::notation).toList();

  private static final List<List<String>> BOOLEANS =
      List.of(List.of("yes", "no"), List.of("y", "n"), List.of("t", "f"));

  private static final Pattern NUMERIC_DATE =
      Pattern.compile("11?([-/.])11?\\1(1111|11)(?:([ T])11?:11(:11)?(?:( ?)[AP]M)?)?");

  private final ValueSettings given;
  private final @Nullable String chosenFormat;
  private final Map<String, Parser> parsers;
  private final List<TextReading> all = new ArrayList<>();
  private @Nullable String unit;

  TextReadings(ValueSettings given, @Nullable String chosenFormat, Map<String, Parser> parsers) {
    this.chosenFormat = chosenFormat;
    this.given = given;
    this.parsers = parsers;
  }

  /** Takes the decimal separator, and then any thousands separator. */
  private static Map<String, Object> notation(String separators) {
    Map<String, Object> settings = new LinkedHashMap<>();
    if (separators.startsWith(",")) {
      settings.put("decimal-separator", ",");
    }
    if (separators.length() > 1) {
      settings.put("thousands-separator", separators.substring(1));
    }
    return settings;
  }

  List<TextReading> all() {
    return all;
  }

  /** Returns the first unit that stood beside a number, unless the user has named some. */
  @Nullable String unit() {
    return unit;
  }

  /** Takes a number's unit for the column's, and returns true, if it has none yet. */
  boolean adoptUnit(String number) {
    String found = Spaces.strip(number.replaceAll("[-+−(]|[0-9]([0-9.,'’\\h]*[0-9])?|[)]", ""));
    if (unit != null || !given.units().isEmpty() || !found.matches("[^.,].*")) {
      return false;
    }
    unit = found;
    for (TextReading reading : all) {
      if (reading.isNumeric()) {
        reading.parser =
            parser(reading.type, reading.settings, () -> numberStyle(reading.settings));
      }
    }
    return true;
  }

  List<TextReading> ofNumbers() {
    boolean stated = given.decimalSeparator() != null || given.thousandsSeparator() != null;
    List<TextReading> found = new ArrayList<>();
    for (Map<String, Object> settings : stated ? NOTATIONS.subList(0, 1) : NOTATIONS) {
      find(Type.INTEGER, settings, () -> numberStyle(settings), found);
      find(Type.DECIMAL, settings, () -> numberStyle(settings), found);
    }
    return found;
  }

  private Style numberStyle(Map<String, Object> settings) {
    return new ValueSettings(
            (String) settings.getOrDefault("decimal-separator", given.decimalSeparator()),
            (String) settings.getOrDefault("thousands-separator", given.thousandsSeparator()),
            unit == null ? given.units() : List.of(unit),
            List.of(),
            List.of(),
            List.of(),
            null)
        .style();
  }

  /** Returns those that could read a time, which is given with a 1 for each digit. */
  List<TextReading> ofTimes(String shape) {
    List<TextReading> found = new ArrayList<>();
    Matcher date = NUMERIC_DATE.matcher(shape);
    if (!date.matches()) {
      for (Type type : List.of(Type.DATE, Type.TIMESTAMP, Type.INSTANT)) {
        find(type, Map.of(), given::style, found);
      }
      return found;
    }
    boolean shortYear = date.group(2).length() == 2;
    if (shortYear && date.group(1).equals(".") && !shape.startsWith("11.11.")) {
      // Such as 1.2.10, which is more often a version.
      return found;
    }
    Type type = date.group(3) == null ? Type.DATE : Type.TIMESTAMP;
    for (String order :
        shortYear ? List.of("d/M/yy", "M/d/yy", "yy/M/d") : List.of("d/M/yyyy", "M/d/yyyy")) {
      String format = order.replace("/", date.group(1)) + clock(date);
      if (chosenFormat == null || chosenFormat.equals(format)) {
        find(type, Map.of("format", format), () -> new Style(format, null), found);
      }
    }
    return found;
  }

  private static String clock(Matcher date) {
    if (date.group(3) == null) {
      return "";
    }
    String gap = date.group(5);
    return (date.group(3).equals("T") ? "'T'" : " ")
        + (gap == null ? "H:mm" : "h:mm")
        + (date.group(4) == null ? "" : ":ss")
        + (gap == null ? "" : gap + "a");
  }

  /** Returns those that read a word as a boolean. */
  List<TextReading> ofWord(String text) {
    String word = text.toLowerCase(Locale.ROOT);
    List<TextReading> found = new ArrayList<>();
    if (word.equals("true")
        || word.equals("false")
        || Stream.concat(given.trueValues().stream(), given.falseValues().stream())
            .anyMatch(word::equalsIgnoreCase)) {
      find(Type.BOOLEAN, Map.of(), given::style, found);
      return found;
    }
    for (List<String> pair : BOOLEANS) {
      if (pair.contains(word) && given.trueValues().isEmpty() && given.falseValues().isEmpty()) {
        Map<String, Object> settings = new LinkedHashMap<>();
        settings.put("true-values", pair.subList(0, 1));
        settings.put("false-values", pair.subList(1, 2));
        find(Type.BOOLEAN, settings, () -> GivenSettings.of(settings).style(), found);
      }
    }
    return found;
  }

  private void find(
      Type type, Map<String, Object> settings, Supplier<Style> style, List<TextReading> found) {
    for (TextReading known : all) {
      if (known.type == type && known.settings.equals(settings)) {
        found.add(known);
        return;
      }
    }
    if (all.size() < MOST) {
      TextReading added =
          new TextReading(type, settings, parser(type, settings, style), 1L << all.size());
      all.add(added);
      found.add(added);
    }
  }

  private Parser parser(Type type, Map<String, Object> settings, Supplier<Style> style) {
    return parsers.computeIfAbsent(
        type + " " + settings + " " + unit, absent -> new Parser(type, style.get()));
  }
}
