package dev.millrace.hop.databases;

import static java.util.stream.Collectors.joining;

import dev.millrace.api.Refusal;
import dev.millrace.hop.file.Options;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BinaryOperator;

/** One of the comparisons by which a transform finds a table's rows. */
record Condition(String column, String operator, String field, String second) {
  private static final String OR_BOTH_NULL = "= ~NULL";

  static List<Condition> read(Options options) {
    List<Condition> all = new ArrayList<>();
    for (Options key : options.all("lookup/key")) {
      key.only(
          "condition",
          "=",
          OR_BOTH_NULL,
          "<>",
          "<",
          "<=",
          ">",
          ">=",
          "LIKE",
          "BETWEEN",
          "IS NULL",
          "IS NOT NULL");
      all.add(
          new Condition(
              key.required("field"),
              key.text("condition", "=").strip().toUpperCase(Locale.ROOT),
              key.text("name"),
              key.text("name2")));
    }
    return all;
  }

  /** Like {@link #read}, where none would mean every row. */
  static List<Condition> required(Options options) {
    List<Condition> all = read(options);
    if (all.isEmpty()) {
      throw new Refusal("it has no keys by which to find rows");
    }
    return all;
  }

  /** Returns whether a native transform's {@code keys} can stand for some conditions. */
  static boolean areKeys(List<Condition> all) {
    return !all.isEmpty()
        && all.stream().allMatch(each -> each.operator.equals("="))
        && all.stream().map(each -> each.column.toLowerCase(Locale.ROOT)).distinct().count()
            == all.size();
  }

  /** Returns the {@code where} of a statement, given what binds a field for a column. */
  static String where(List<Condition> all, Target table, BinaryOperator<String> value) {
    return all.isEmpty()
        ? ""
        : all.stream().map(each -> each.sql(table, value)).collect(joining(" and ", " where ", ""));
  }

  private String sql(Target table, BinaryOperator<String> value) {
    String left = table.sql(column);
    return switch (operator) {
      case "IS NULL", "IS NOT NULL" -> left + " " + operator.toLowerCase(Locale.ROOT);
      case "BETWEEN" ->
          left + " between " + value.apply(field, column) + " and " + value.apply(second, column);
      case OR_BOTH_NULL -> table.database.vendor.same(left, value.apply(field, column));
      default -> left + " " + operator.toLowerCase(Locale.ROOT) + " " + value.apply(field, column);
    };
  }
}
