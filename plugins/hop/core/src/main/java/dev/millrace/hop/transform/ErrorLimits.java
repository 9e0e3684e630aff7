package dev.millrace.hop.transform;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import java.util.List;
import java.util.Map;

/** How many rows may go to an error hop before the run fails. Each limit may hold variables. */
record ErrorLimits(String count, String percent, String fromRow) {
  /** Numbers the input for the limit in percent. Translators do not see this field. */
  static final String ROW = "hop input row";

  static ErrorLimits read(Options error) {
    return new ErrorLimits(
        error.text("max_errors"), error.text("max_pct_errors"), error.text("min_pct_rows"));
  }

  Rows numbered(Flow flow, Rows input) {
    return flow.variables().fixedLimit(percent) > 0
        ? input.then("sequence", with("field", ROW))
        : input;
  }

  static Rows unnumbered(Rows rows) {
    return isNumbered(rows) ? rows.drop(List.of(ROW)) : rows;
  }

  void limitCount(Flow flow, Rows failed) {
    long most = flow.variables().fixedLimit(count);
    if (most > 0) {
      failed
          .then("limit", with("skip", most, "rows", 1))
          .then("abort", with("message", "more than " + most + " rows have failed"));
    }
  }

  /** At each failed row, Hop compares the failed rows so far with the rows read so far. */
  void limitShare(Flow flow, List<Rows> failures) {
    long most = flow.variables().fixedLimit(percent);
    if (most <= 0) {
      return;
    }
    if (!flow.targets.isEmpty()
        || flow.steps.stream().anyMatch(ErrorLimits::mayUseTheNumber)
        || !failures.stream().allMatch(ErrorLimits::isNumbered)) {
      throw new Unsupported(
          "for this type, a limit in percent on the error hop", "limit the number of rows");
    }
    if (failures.isEmpty()) {
      return;
    }
    Map<String, Object> onlyRow = with("fields", List.of(ROW));
    String tooMany =
        "read >= %s and 100 * failed > %s * read"
            .formatted(flow.variables().fixedLimit(fromRow), most);
    flow.junction("failed", failures.stream().map(rows -> rows.then("select", onlyRow)).toList())
        .then("sort", with("by", List.of(ROW)))
        .then("sequence", with("field", "failed"))
        .then("select", with("change", List.of(with("field", ROW, "as", "read"))))
        .then(
            "abort",
            with("where", tooMany, "message", "more than " + most + "% of the rows have failed"));
  }

  private static boolean mayUseTheNumber(Step step) {
    return step.inputs.values().stream().anyMatch(ErrorLimits::isNumbered)
        && !step.usesOnlyNamedFields
        && !step.ignores(ROW);
  }

  private static boolean isNumbered(Rows rows) {
    return rows.nativeFields().stream().anyMatch(field -> field.name().equals(ROW));
  }
}
