package dev.millrace.hop.scripts.rhino;

import dev.millrace.api.run.Failure;
import dev.millrace.hop.scripts.loop.JavaValues;
import dev.millrace.hop.value.JavaRegex;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.ScriptRuntime;

/** Hop's functions on text and numbers. */
final class TextFunctions {
  private static final int MANY = Integer.MAX_VALUE;
  private static final int LONGEST = 16 << 20;
  private static final Pattern WORD = Pattern.compile("[^ _,:;-]+");

  private TextFunctions() {}

  static void addTo(FunctionLibrary library) {
    library.strict("upper", 1, 1, given -> given.text(0).toUpperCase(Locale.ROOT));
    library.strict("lower", 1, 1, given -> given.text(0).toLowerCase(Locale.ROOT));
    library.strict("trim", 1, 1, given -> given.text(0).strip());
    library.strict("ltrim", 1, 1, given -> given.text(0).stripLeading());
    library.strict("rtrim", 1, 1, given -> given.text(0).stripTrailing());
    library.strict("lpad", 3, 3, given -> padding(given) + given.text(0));
    library.strict("rpad", 3, 3, given -> given.text(0) + padding(given));
    library.strict("fillString", 2, 2, given -> repeated(given.text(0), (long) given.number(1)));
    library.strict("removeCRLF", 1, 1, given -> given.text(0).replace("\r", "").replace("\n", ""));
    library.strict("removeDigits", 1, 1, given -> without("\\p{Nd}", given.text(0)));
    library.strict("getDigitsOnly", 1, 1, given -> without("\\P{Nd}", given.text(0)));
    library.strict("escapeSql", 1, 1, given -> given.text(0).replace("'", "''"));
    library.strict(
        "initCap",
        1,
        1,
        given ->
            WORD.matcher(given.code(0))
                .replaceAll(word -> Matcher.quoteReplacement(capitalised(word.group()))));
    library.define("substr", 2, 3, FunctionLibrary.unlessMissing(1, null, TextFunctions::part));
    library.define(
        "indexOf",
        2,
        3,
        FunctionLibrary.unlessMissing(
            3,
            -1,
            given ->
                given.text(0).indexOf(given.text(1), given.size() > 2 ? given.rounded(2) : 0)));
    library.define(
        "isEmpty", 1, 1, FunctionLibrary.unlessMissing(1, true, given -> given.text(0).isEmpty()));
    library.define(
        "decode", 2, MANY, FunctionLibrary.unlessMissing(2, null, TextFunctions::decode));
    addPatterns(library);
    addNumbers(library);
  }

  private static void addPatterns(FunctionLibrary library) {
    library.define(
        "replace", 3, MANY, FunctionLibrary.unlessMissing(2, null, TextFunctions::replace));
    library.define(
        "getOcuranceString",
        2,
        2,
        FunctionLibrary.unlessMissing(
            2,
            0,
            given ->
                JavaRegex.run(
                    given.text(1), given.text(0), matcher -> (double) matcher.results().count())));
    library.define(
        "isRegExp",
        2,
        MANY,
        FunctionLibrary.unlessMissing(
            2,
            null,
            given ->
                IntStream.range(1, given.size())
                    .filter(at -> JavaRegex.run(given.text(at), given.text(0), Matcher::matches))
                    .findFirst()
                    .orElse(-1)));
    library.strict(
        "str2RegExp",
        2,
        2,
        given -> {
          String[] groups =
              JavaRegex.run(
                  given.text(1),
                  given.text(0),
                  matcher ->
                      IntStream.rangeClosed(1, matcher.matches() ? matcher.groupCount() : 0)
                          .mapToObj(matcher::group)
                          .toArray(String[]::new));
          return groups.length == 0 ? null : groups;
        });
  }

  private static void addNumbers(FunctionLibrary library) {
    library.numeric("abs", 1, 1, given -> Math.abs(given.number(0)));
    library.numeric("ceil", 1, 1, given -> Math.ceil(given.number(0)));
    library.numeric("floor", 1, 1, given -> Math.floor(given.number(0)));
    library.strict("trunc", 1, 1, given -> Math.floor(given.number(0)));
    library.strict("isNum", 1, 1, given -> !Double.isNaN(given.number(0)));
    library.numeric(
        "str2num",
        1,
        3,
        given ->
            mask(given)
                .parse(given.size() == 1 ? given.text(0).stripLeading() : given.text(0))
                .doubleValue());
    library.strict(
        "num2str",
        1,
        3,
        given -> {
          if (Double.isNaN(given.number(0))) {
            throw new Failure(Failure.quote(given.text(0)) + " is not a number");
          }
          return mask(given).format(given.number(0));
        });
  }

  private static DecimalFormat mask(CallArguments given) {
    return new DecimalFormat(
        given.size() > 1 ? given.text(1) : "#,##0.###", new DecimalFormatSymbols(given.locale(2)));
  }

  /** Whole fillers, so a long one may overshoot the width. */
  private static String padding(CallArguments given) {
    String filler = given.text(1);
    return repeated(
        filler,
        (long)
            Math.ceil(
                ((int) given.number(2) - given.text(0).length())
                    / (double) Math.max(1, filler.length())));
  }

  private static String repeated(String text, long times) {
    if (times > LONGEST / Math.max(1, text.length())) {
      throw new Failure("the result would be longer than 16 MiB");
    }
    return text.repeat((int) Math.max(0, times));
  }

  private static @Nullable String without(String characters, String text) {
    return text.isEmpty() ? null : text.replaceAll(characters, "");
  }

  private static String capitalised(String word) {
    return Character.toString(Character.toTitleCase(word.codePointAt(0)))
        + word.substring(word.offsetByCodePoints(0, 1));
  }

  private static String part(CallArguments given) {
    String rest = given.text(0).substring(given.rounded(1));
    return given.size() == 2
        ? rest
        : rest.substring(0, Math.min(rest.length(), Math.max(0, given.rounded(2))));
  }

  private static String replace(CallArguments given) {
    if (given.size() % 2 == 0) {
      throw new Failure("each pattern needs its replacement");
    }
    String text = given.text(0);
    for (int at = 1; at < given.size(); at += 2) {
      String replacement = given.text(at + 1);
      text = JavaRegex.run(given.text(at), text, matcher -> matcher.replaceAll(replacement));
    }
    return text;
  }

  private static @Nullable Object decode(CallArguments given) {
    Object value = JavaValues.plain(given.get(0));
    for (int at = 1; at < given.size() - 1; at += 2) {
      if (ScriptRuntime.shallowEq(value, JavaValues.plain(given.get(at)))) {
        return given.get(at + 1);
      }
    }
    return given.get(given.size() % 2 == 0 ? given.size() - 1 : 0);
  }
}
