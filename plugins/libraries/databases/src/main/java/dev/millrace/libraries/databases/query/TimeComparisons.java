package dev.millrace.libraries.databases.query;

import dev.millrace.api.settings.Code;
import dev.millrace.libraries.databases.SqliteTimes;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Has SQLite compare a parameter that is a timestamp as a time, and not as text. No index serves
 * that collation, so a comparison with a plain column also gets bounds in whole days, which every
 * spelling of a matching time meets and which an index does serve.
 */
final class TimeComparisons {
  private static final String COLLATE = " collate " + SqliteTimes.NAME;
  private static final String[] ORDERINGS = {"<", "<=", ">", ">=", "between"};
  private static final String[] BEFORE_CONDITION = {"where", "on", "and", "or", "("};
  private static final String[] AFTER_CONDITION =
      ("and or ) order group limit window union except intersect returning"
              + " where join inner left cross")
          .split(" ", -1);
  private static final int LAST_YEAR = 9999;

  private final Code code;
  private final Set<String> fields;
  private final List<Token> tokens;
  private final boolean forEachRow;

  TimeComparisons(Code code, Set<String> fields, List<Token> tokens) {
    this.code = code;
    this.fields = fields;
    this.tokens = tokens;
    forEachRow =
        tokens.stream()
            .anyMatch(token -> token.kind() == Token.Kind.NAME && fields.contains(token.text()));
  }

  /** Returns what stands for the parameter at an index, if it is to compare as a time. */
  Optional<String> placeholder(int at) {
    boolean ordered = is(at - 1, ORDERINGS) || is(at + 1, ORDERINGS) || endsBetween(at);
    // A collation reaches out of an expression, though these ones give no timestamp.
    boolean reshaped =
        is(at - 1, "|") || is(at + 1, "|") || (is(at - 1, "(") && is(at - 2, "date", "substr"));
    // A key must stay one search of an index, or each row would read many.
    if (day(at).isEmpty() || reshaped || (forEachRow && !ordered)) {
      return Optional.empty();
    }
    return Optional.of(boundsBefore(at) + "?" + COLLATE + boundsAfter(at));
  }

  /** Returns what goes before a token: {@code in} takes its collation from the left alone. */
  String before(int at) {
    int in = is(at, "not") ? at + 1 : at;
    if (forEachRow || !is(in, "in") || !is(in + 1, "(") || is(at - 1, "not")) {
      return "";
    }
    for (int item = in + 2; is(item - 1, "(", ","); item += 2) {
      if (day(item).isPresent()) {
        return COLLATE + " ";
      }
    }
    return "";
  }

  /** For {@code column > :AT} and {@code column between :FROM and :TO}. */
  private String boundsAfter(int at) {
    int operator = endsBetween(at) ? at - 3 : at - 1;
    int first = operator - 1;
    while (is(first - 1, ".")) {
      first -= 2;
    }
    if (!isCondition(first, at) || !isName(operator - 1)) {
      return "";
    }
    String column = text(first, operator - 1);
    int lowest = is(operator, "between") ? operator + 1 : at;
    return (is(operator, ">", ">=", "=", "==") || endsBetween(at)
            ? lowerBound(column, lowest).map(" and "::concat).orElse("")
            : "")
        + (is(operator, "<", "<=", "=", "==") || endsBetween(at)
            ? upperBound(column, at).map(" and "::concat).orElse("")
            : "");
  }

  /** For {@code :AT < column}. */
  private String boundsBefore(int at) {
    int last = at + 2;
    while (is(last + 1, ".")) {
      last += 2;
    }
    if (!isCondition(at, last) || !isName(last)) {
      return "";
    }
    String column = text(at + 2, last);
    return (is(at + 1, "<", "<=", "=", "==")
            ? lowerBound(column, at).map(bound -> bound + " and ").orElse("")
            : "")
        + (is(at + 1, ">", ">=", "=", "==")
            ? upperBound(column, at).map(bound -> bound + " and ").orElse("")
            : "");
  }

  /** An offset moves a time by less than a day. */
  private Optional<String> lowerBound(String column, int at) {
    return day(at).map(day -> column + " >= '" + day.minusDays(1) + "'");
  }

  private Optional<String> upperBound(String column, int at) {
    return day(at)
        .map(day -> day.plusDays(2))
        .filter(day -> day.getYear() <= LAST_YEAR)
        .map(day -> column + " < '" + day + "'");
  }

  /** Returns whether some tokens stand so that {@code and} can join another condition to them. */
  private boolean isCondition(int first, int last) {
    return is(first - 1, BEFORE_CONDITION)
        && !endsBetween(first)
        && (last + 1 == tokens.size() || is(last + 1, AFTER_CONDITION));
  }

  private boolean endsBetween(int at) {
    return is(at - 1, "and") && is(at - 3, "between");
  }

  private boolean isName(int at) {
    Token.Kind kind = tokens.get(at).kind();
    return kind == Token.Kind.WORD || kind == Token.Kind.QUOTED;
  }

  private Optional<LocalDate> day(int at) {
    if (at >= tokens.size() || tokens.get(at).kind() != Token.Kind.NAME) {
      return Optional.empty();
    }
    String name = tokens.get(at).text();
    return Optional.ofNullable(fields.contains(name) ? null : code.parameters().get(name))
        .flatMap(SqliteTimes::dayOf)
        .filter(day -> day.getYear() <= LAST_YEAR);
  }

  private String text(int first, int last) {
    return code.text().substring(tokens.get(first).start(), tokens.get(last).end());
  }

  private boolean is(int at, String... texts) {
    return at >= 0 && at < tokens.size() && tokens.get(at).is(texts);
  }
}
