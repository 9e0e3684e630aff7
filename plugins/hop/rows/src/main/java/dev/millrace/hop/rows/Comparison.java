package dev.millrace.hop.rows;

import static java.util.stream.Collectors.joining;

import dev.millrace.api.Refusal;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.value.Conversions;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.JavaRegex;
import dev.millrace.hop.value.Sql;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The smallest part of a {@link Condition}: a test of a field, against another or a constant.
 *
 * @param constant its type and mask, if there is one
 * @param text the constant as it is written, which is empty for null
 */
record Comparison(String left, Test test, String right, @Nullable HopField constant, String text) {
  enum Test {
    EQUAL("="),
    NOT_EQUAL("<>"),
    SMALLER("<"),
    SMALLER_EQUAL("<="),
    LARGER(">"),
    LARGER_EQUAL(">="),
    NULL("IS NULL"),
    NOT_NULL("IS NOT NULL"),
    TRUE("TRUE"),
    REGEXP("REGEXP"),
    IN_LIST("IN LIST"),
    CONTAINS("CONTAINS"),
    STARTS_WITH("STARTS WITH"),
    ENDS_WITH("ENDS WITH"),
    LIKE("LIKE");

    final String code;

    Test(String code) {
      this.code = code;
    }
  }

  static Comparison read(Options options) {
    Map<String, Test> tests = new HashMap<>(Map.of("", Test.EQUAL));
    Stream.of(Test.values()).forEach(test -> tests.put(test.code, test));
    Options value = options.child("value");
    value.ignore("name");
    HopField constant =
        new HopField(
            "the constant",
            HopType.named(value.text("type")).orElse(HopType.STRING),
            Format.NONE
                .withMask(value.text("mask"))
                .withSize(value.integer("length", -1), value.integer("precision", -1)));
    String text = Keys.isText(constant) ? value.text("text") : value.text("text").strip();
    return new Comparison(
        options.text("leftvalue"),
        options.choice("function", tests),
        options.text("rightvalue"),
        value.all("*").isEmpty() ? null : constant,
        value.flag("isnull") ? "" : text);
  }

  /** Returns an expression that binds more tightly than {@code and}. */
  String sql(Rows rows, Variables variables) {
    HopField field = rows.field(left);
    return switch (test) {
      case TRUE -> "true";
      case NULL -> rows.comparable(field) + " is null";
      case NOT_NULL -> rows.comparable(field) + " is not null";
      case EQUAL, NOT_EQUAL, SMALLER, SMALLER_EQUAL, LARGER, LARGER_EQUAL ->
          compare(rows, field, variables);
      default -> match(rows, Keys.plainText(field), variables);
    };
  }

  private HopField other(Rows rows) {
    if (!right.isEmpty()) {
      return rows.field(right);
    } else if (constant == null) {
      throw new Refusal(
          "the condition compares "
              + Failure.quote(left)
              + " with nothing; give it a field or a value");
    }
    return constant;
  }

  private boolean isLiteral() {
    return right.isEmpty() && !text.contains("${") && !text.contains("%%") && !text.contains("$[");
  }

  /** Returns the constant, in its own type. */
  private String value(HopField declared, Variables variables) {
    return isLiteral()
        ? declared.constant(text)
        : Conversions.convert(
            Sql.call("nullif", variables.expression(text), "''"),
            HopType.STRING,
            declared.type(),
            declared.format());
  }

  /** Null is the smallest value, but it is never smaller than anything. */
  private String compare(Rows rows, HopField field, Variables variables) {
    HopField other = other(rows);
    HopType type = Keys.commonType(field, other);
    String a = Keys.comparable(rows, field, type, field);
    String b;
    if (right.isEmpty()) {
      b = Conversions.convert(value(other, variables), other.type(), type, other.format());
      b = Keys.key(b, field);
    } else {
      b = Keys.comparable(rows, other, type, field);
    }
    String plain = a + " " + test.code + " " + b;
    boolean present = isLiteral() && !text.isBlank();
    return switch (test) {
      case EQUAL -> present ? plain : a + " is not distinct from " + b;
      case NOT_EQUAL -> a + " is distinct from " + b;
      case LARGER -> present ? plain : Sql.call("coalesce", plain, a + " is not null");
      case LARGER_EQUAL -> present ? plain : Sql.call("coalesce", plain, b + " is null");
      default -> plain;
    };
  }

  private String match(Rows rows, String subject, Variables variables) {
    HopField other = other(rows);
    boolean known = isLiteral() && Keys.isText(other);
    String pattern = known ? Sql.text(text) : pattern(other, variables);
    String present = Sql.call("nullif", subject, "''");
    return switch (test) {
      case CONTAINS -> Sql.call("contains", subject, pattern);
      case STARTS_WITH -> Sql.call("starts_with", subject, pattern);
      case ENDS_WITH -> Sql.call("ends_with", present, known && text.isEmpty() ? "null" : pattern);
      case IN_LIST -> known ? inList(subject) : Sql.call("hop_in_list", subject, pattern);
      case REGEXP ->
          Sql.call("hop_matches", present, known ? Sql.text(JavaRegex.checked(text)) : pattern);
      default ->
          Sql.call(
              "hop_matches",
              present,
              known
                  ? Sql.text(JavaRegex.checked(text.replace("%", ".*").replace("?", ".")))
                  : "replace(replace(" + pattern + ", '%', '.*'), '?', '.')");
    };
  }

  private String pattern(HopField other, Variables variables) {
    boolean masked = test == Test.IN_LIST;
    if (!right.isEmpty()) {
      return masked ? other.asText() : Keys.plainText(other);
    }
    String value = Keys.isText(other) ? variables.expression(text) : value(other, variables);
    return masked
        ? Conversions.convert(value, other.type(), HopType.STRING, other.format())
        : Keys.plainText(value, other);
  }

  private String inList(String subject) {
    List<String> items = Functions.InList.items(text);
    return items.isEmpty()
        ? "false"
        : items.stream().map(Sql::text).collect(joining(", ", subject + " in (", ")"));
  }
}
