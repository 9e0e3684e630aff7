package dev.millrace.hop.rows;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.millrace.api.Refusal;
import dev.millrace.api.data.Type;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Ordering;
import dev.millrace.hop.value.Sql;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One field of either kind of group, as the file has it.
 *
 * @param value the separator, the percent or the number of rows, for the kinds that take one
 */
record Aggregation(String name, String subject, Kind kind, String value) {
  /** Each is a lag of its own. */
  private static final int MOST_MOVING = 500;

  /** No character of any text, so it can stand where a separator may come to be. */
  private static final String GAP = "chr(65535)";

  enum Kind {
    SUM,
    AVERAGE,
    MEDIAN,
    PERCENTILE,
    PERCENTILE_NEAREST_RANK,
    MIN,
    MAX,
    COUNT_ALL,
    COUNT_ANY,
    COUNT_DISTINCT,
    FIRST,
    LAST,
    FIRST_INCL_NULL,
    LAST_INCL_NULL,
    STD_DEV,
    STD_DEV_SAMPLE,
    CONCAT_COMMA,
    CONCAT_STRING,
    CONCAT_STRING_CRLF,
    CONCAT_DISTINCT,
    CUM_SUM,
    CUM_AVG,
    MOVING_AVG
  }

  /**
   * How a field is computed.
   *
   * @param calls the aggregates that it needs, by their fields' names
   * @param result the expression of those fields, or the one of them that is the result already
   * @param order the order in which the calls must see the rows, if not in that of the stream
   */
  record Steps(Map<String, String> calls, String result, @Nullable HopField order) {}

  static List<Aggregation> readAll(Options options) {
    Map<String, Kind> kinds = Stream.of(Kind.values()).collect(toMap(Kind::name, kind -> kind));
    // Hop's dialog has it, but its rows are taken in the order in which they come.
    options.ignore("fields/field/orderfield");
    return options.all("fields/field").stream()
        .map(
            field ->
                new Aggregation(
                    field.text("aggregate"),
                    field.text("subject"),
                    field.choice("type", kinds),
                    field.text("valuefield")))
        .toList();
  }

  boolean isCount() {
    return kind == Kind.COUNT_ALL || kind == Kind.COUNT_ANY || kind == Kind.COUNT_DISTINCT;
  }

  /** Returns whether it has a value for each row, and none for a group. */
  boolean runs() {
    return kind == Kind.CUM_SUM || kind == Kind.CUM_AVG || kind == Kind.MOVING_AVG;
  }

  /**
   * Returns the field that it makes, under a name.
   *
   * @param keepsMask whether it has its subject's mask, and otherwise its size
   */
  HopField field(Rows rows, String as, boolean keepsMask) {
    if (isCount()) {
      return new HopField(as, HopType.INTEGER);
    }
    HopField of = rows.field(subject);
    HopType type =
        switch (kind) {
          case MIN, MAX, FIRST, LAST, FIRST_INCL_NULL, LAST_INCL_NULL -> of.type();
          case CONCAT_COMMA, CONCAT_STRING, CONCAT_STRING_CRLF, CONCAT_DISTINCT -> HopType.STRING;
          case SUM, AVERAGE, CUM_SUM -> of.type().isNumeric() ? of.type() : HopType.NUMBER;
          case CUM_AVG -> of.type() == HopType.BIGNUMBER ? of.type() : HopType.NUMBER;
          default -> HopType.NUMBER;
        };
    if (keepsMask) {
      boolean fits = type == of.type() || (type.isNumeric() && of.type().isNumeric());
      return new HopField(as, type, Format.NONE.withMask(fits ? of.format().mask() : ""));
    }
    return switch (kind) {
      case MIN, MAX, FIRST, LAST, FIRST_INCL_NULL, LAST_INCL_NULL -> of.named(as);
      default -> new HopField(as, type);
    };
  }

  /** Returns how to compute it for a group, or for each row if it {@link #runs}. */
  Steps steps(Rows rows, String as, Variables variables) {
    String own = Sql.name(as);
    if (kind == Kind.COUNT_ANY) {
      return new Steps(Map.of(as, "count(*)"), own, null);
    }
    HopField of = rows.field(subject);
    String present = rows.mayBeEmpty(of) ? Sql.call("nullif", of.sql(), "''") : of.sql();
    Function<String, Steps> plain = call -> new Steps(Map.of(as, call), own, null);
    return switch (kind) {
      case COUNT_ALL -> plain.apply(Sql.call("count", present));
      case COUNT_DISTINCT -> plain.apply("count(distinct " + present + ")");
      case SUM, CUM_SUM -> plain.apply(Sql.call("sum", numeric(of)));
      case AVERAGE, CUM_AVG ->
          kind == Kind.AVERAGE && of.type() == HopType.INTEGER
              ? wholeAverage(of, as)
              : plain.apply(Sql.call("avg", numeric(of)));
      case MIN, MAX -> extreme(rows, of, present, as);
      case FIRST -> plain.apply(Sql.call("first_non_null", of.sql()));
      case LAST -> plain.apply(Sql.call("last_non_null", of.sql()));
      case FIRST_INCL_NULL -> plain.apply(Sql.call("first", of.sql()));
      case LAST_INCL_NULL -> plain.apply(Sql.call("last", of.sql()));
      case STD_DEV -> plain.apply(Sql.call("stddev_pop", numeric(of)));
      case STD_DEV_SAMPLE -> sampleDeviation(of, as);
      case MEDIAN -> plain.apply(Sql.call("median", numeric(of)));
      case PERCENTILE -> plain.apply(Sql.call("percentile", numeric(of), percent(), "'weibull'"));
      case PERCENTILE_NEAREST_RANK ->
          plain.apply(Sql.call("percentile", numeric(of), percent(), "'nearest-rank'"));
      case MOVING_AVG -> movingAverage(of, as, variables);
      case CONCAT_COMMA -> concatenation(rows, of, as, "', '");
      case CONCAT_STRING_CRLF -> concatenation(rows, of, as, "chr(10)");
      case CONCAT_DISTINCT ->
          new Steps(
              Map.of(
                  as,
                  "string_agg(distinct " + of.asText() + ", " + variables.expression(value) + ")"),
              own,
              new Ordering(false, false, Ordering.NO_COLLATOR).on(of));
      default -> concatenation(rows, of, as, variables.expression(value));
    };
  }

  private static String numeric(HopField field) {
    return field.type().isNumeric() ? field.sql() : field.to(HopType.NUMBER);
  }

  private String percent() {
    if (!value.strip().matches("\\d+(\\.\\d+)?")) {
      throw new Refusal(
          "the percentile of "
              + Failure.quote(name)
              + " is "
              + Failure.quote(value)
              + "; give a number from 0 to 100");
    }
    return value.strip();
  }

  private static Steps wholeAverage(HopField of, String as) {
    String count = "hop count of " + as;
    Map<String, String> calls = new LinkedHashMap<>();
    calls.put(as, Sql.call("sum", of.sql()));
    calls.put(count, Sql.call("count", of.sql()));
    return new Steps(calls, Sql.name(as) + " // " + Sql.call("nullif", Sql.name(count), "0"), null);
  }

  /** Hop divides by one less than the count, so one value gives NaN. */
  private static Steps sampleDeviation(HopField of, String as) {
    String count = "hop count of " + as;
    Map<String, String> calls = new LinkedHashMap<>();
    calls.put(as, Sql.call("stddev", numeric(of)));
    calls.put(count, Sql.call("count", numeric(of)));
    String none = Sql.constant(Double.NaN, Type.NUMBER);
    return new Steps(calls, Sql.call("if", Sql.name(count) + " = 1", none, Sql.name(as)), null);
  }

  private Steps extreme(Rows rows, HopField of, String present, String as) {
    return rows.comparable(of).equals(present)
        ? new Steps(
            Map.of(as, Sql.call(kind == Kind.MIN ? "min" : "max", present)), Sql.name(as), null)
        : new Steps(
            Map.of(as, Sql.call("first_non_null", present)),
            Sql.name(as),
            of.ordering().descending(kind == Kind.MAX).on(of));
  }

  /** Hop puts no separator after the empty text that a result starts with. */
  private static Steps concatenation(Rows rows, HopField of, String as, String separator) {
    return rows.mayBeEmpty(of)
        ? new Steps(
            Map.of(as, Sql.call("string_agg", of.sql(), GAP)),
            Sql.call("replace", Sql.call("ltrim", Sql.name(as), GAP), GAP, separator),
            null)
        : new Steps(Map.of(as, Sql.call("string_agg", of.asText(), separator)), Sql.name(as), null);
  }

  /** The calls must see the rows that have a value apart from those that have none. */
  private Steps movingAverage(HopField of, String as, Variables variables) {
    String written = variables.fixed(value);
    int width = written.matches("\\d{1,9}") ? Math.max(1, Integer.parseInt(written)) : 1;
    if (width > MOST_MOVING) {
      throw new Unsupported("a moving average of more than " + MOST_MOVING + " rows");
    }
    Map<String, String> calls = new LinkedHashMap<>();
    for (int back = width - 1; back >= 0; back--) {
      calls.put(
          back == 0 ? as : "hop lag " + back + " of " + as,
          Sql.call("lag", of.to(HopType.NUMBER), String.valueOf(back)));
    }
    return new Steps(
        calls,
        calls.keySet().stream().map(Sql::name).collect(joining(" + ", "(", ") / " + width)),
        null);
  }
}
