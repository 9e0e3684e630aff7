package dev.millrace.hop.fields.calculator;

import static dev.millrace.hop.value.HopType.DATE;
import static dev.millrace.hop.value.HopType.INTEGER;
import static dev.millrace.hop.value.Sql.call;

import dev.millrace.hop.value.Conversions;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Sql;
import org.jspecify.annotations.Nullable;

/** Calculations with dates. */
final class DateCalculations {
  private DateCalculations() {}

  static @Nullable Calculation named(String code) {
    return switch (code) {
      case "ADD_SECONDS" -> moved("second");
      case "ADD_MINUTES" -> moved("minute");
      case "ADD_HOURS" -> moved("hour");
      case "ADD_DAYS" -> moved("day");
      case "ADD_MONTHS" -> moved("month");
      case "ADD_TIME_TO_DATE" -> Calculation.giving(DATE, DateCalculations::withTime);
      case "REMOVE_TIME_FROM_DATE" -> ofA(DATE, "date_trunc('day', A)");
      case "FIRST_DAY_OF_MONTH" -> ofA(DATE, "date_add('day', 1 - day(A), A)");
      case "LAST_DAY_OF_MONTH" -> ofA(DATE, "date_add('day', day(last_day(A)) - day(A), A)");
      case "YEAR_OF_DATE" -> ofA(INTEGER, "year(A)");
      case "YEAR_OF_DATE_ISO8601" -> ofA(INTEGER, "isoyear(A)");
      case "QUARTER_OF_DATE" -> ofA(INTEGER, "quarter(A)");
      case "MONTH_OF_DATE" -> ofA(INTEGER, "month(A)");
      // As in the United States: weeks end on Saturday, and the first holds 1 January.
      case "WEEK_OF_YEAR" ->
          ofA(INTEGER, "(dayofyear(date_add('day', 6 - dayofweek(A), A)) + 6) // 7");
      case "WEEK_OF_YEAR_ISO8601" -> ofA(INTEGER, "week(A)");
      case "DAY_OF_YEAR" -> ofA(INTEGER, "dayofyear(A)");
      case "DAY_OF_MONTH" -> ofA(INTEGER, "day(A)");
      case "DAY_OF_WEEK" -> ofA(INTEGER, "dayofweek(A) + 1");
      case "HOUR_OF_DAY" -> Calculation.giving(INTEGER, in -> hour(in.a()));
      case "MINUTE_OF_HOUR" -> ofA(INTEGER, "minute(A)");
      case "SECOND_OF_MINUTE" -> ofA(INTEGER, "second(A)");
      case "DATE_DIFF" -> between("day");
      case "DATE_DIFF_HR" -> between("hour");
      case "DATE_DIFF_MN" -> between("minute");
      case "DATE_DIFF_SEC" -> between("second");
      case "DATE_DIFF_MSEC" -> between("millisecond");
      case "DATE_WORKING_DIFF" ->
          Calculation.giving(
              INTEGER, in -> call("hop_working_days", in.b().to(DATE), in.a().to(DATE)));
      default -> null;
    };
  }

  /** Takes a formula in which a capital A stands for that field. */
  private static Calculation ofA(HopType type, String formula) {
    return Calculation.giving(type, in -> formula.replace("A", in.a().to(DATE)));
  }

  private static Calculation moved(String unit) {
    return Calculation.giving(
        DATE, in -> call("date_add", Sql.text(unit), in.b().to(INTEGER), in.a().to(DATE)));
  }

  private static Calculation between(String unit) {
    return Calculation.giving(
        INTEGER, in -> call("date_sub", Sql.text(unit), in.b().to(DATE), in.a().to(DATE)));
  }

  /** This is the one part that Hop takes in the field's own zone. */
  private static String hour(HopField field) {
    String zone = field.format().symbols().get("zone");
    return zone == null
        ? call("hour", field.to(DATE))
        : "cast(%s as integer)"
            .formatted(
                Conversions.convert(
                    field.to(DATE),
                    DATE,
                    HopType.STRING,
                    Format.NONE.withMask("H").with("zone", zone)));
  }

  private static String withTime(Inputs in) {
    String mask =
        in.hasC() ? "coalesce(nullif(" + in.c().asText() + ", ''), 'HH:mm:ss')" : "'HH:mm:ss'";
    String time = call("epoch_ms", call("hop_date", in.b().asText(), mask));
    return call("date_add", "'millisecond'", call("coalesce", time, "0"), in.a().to(DATE));
  }
}
