package dev.millrace.hop.rows;

import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Rows;
import java.util.List;
import java.util.Map;

/**
 * One of Hop's conditions. Those are never null; the expression may be, where Hop's is false.
 *
 * @param operator how it joins the conditions before it, from the left and with no precedence
 */
record Condition(Operator operator, boolean negated, Comparison comparison, List<Condition> parts) {
  enum Operator {
    NONE,
    AND,
    OR,
    AND_NOT,
    OR_NOT,
    XOR
  }

  static Condition read(Options options) {
    Operator operator =
        options.choice(
            "operator",
            Map.of(
                "",
                Operator.NONE,
                "-",
                Operator.NONE,
                "NONE",
                Operator.NONE,
                "NOT",
                Operator.NONE,
                "AND",
                Operator.AND,
                "OR",
                Operator.OR,
                "AND NOT",
                Operator.AND_NOT,
                "OR NOT",
                Operator.OR_NOT,
                "XOR",
                Operator.XOR));
    return new Condition(
        operator,
        options.flag("negated"),
        Comparison.read(options),
        options.all("conditions/condition").stream().map(Condition::read).toList());
  }

  /** Returns whether nothing has been filled in. */
  boolean isEmpty() {
    return parts.isEmpty() && comparison.left().isEmpty();
  }

  String sql(Rows rows, Variables variables) {
    if (isEmpty()) {
      return String.valueOf(comparison.test() == Comparison.Test.TRUE && !negated);
    }
    String sql = parts.isEmpty() ? comparison.sql(rows, variables) : joined(rows, variables);
    return negated ? not(sql) : sql;
  }

  private String joined(Rows rows, Variables variables) {
    String sql = parts.get(0).operand(rows, variables);
    boolean loose = false;
    for (Condition part : parts.subList(1, parts.size())) {
      if (part.operator == Operator.NONE) {
        continue;
      }
      String next = part.operand(rows, variables);
      String tight = loose ? "(" + sql + ")" : sql;
      sql =
          switch (part.operator) {
            case AND -> tight + " and " + next;
            case AND_NOT -> tight + " and " + not(next);
            case OR -> sql + " or " + next;
            case OR_NOT -> sql + " or " + not(next);
            default -> "(" + not(sql) + ") <> (" + not(next) + ")";
          };
      loose = part.operator == Operator.OR || part.operator == Operator.OR_NOT;
    }
    return sql;
  }

  private String operand(Rows rows, Variables variables) {
    String sql = sql(rows, variables);
    return parts.isEmpty() || negated ? sql : "(" + sql + ")";
  }

  private static String not(String sql) {
    return "(" + sql + ") is not true";
  }
}
