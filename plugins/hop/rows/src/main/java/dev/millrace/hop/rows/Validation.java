package dev.millrace.hop.rows;

import static java.util.Objects.requireNonNull;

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
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** One of a {@link Validator}'s lists of rules for a field. */
final class Validation {
  /** A way to break a rule. All but the field's name are expressions. */
  record Breach(String condition, String description, String field, String code) {}

  private static final List<String> OPTIONS =
      List.of(
          "min_length",
          "max_length",
          "min_value",
          "max_value",
          "start_string",
          "end_string",
          "start_string_not_allowed",
          "end_string_not_allowed",
          "regular_expression",
          "regular_expression_not_allowed",
          "error_code",
          "error_description");

  final String name;

  /** The transform and the field that the allowed values come from; empty if they are listed. */
  final String source;

  final String sourceField;
  private final Map<String, String> texts = new HashMap<>();
  private final boolean allowsNull;
  private final boolean onlyNull;
  private final boolean onlyDigits;
  private final boolean checksType;
  private final Optional<HopType> type;
  private final Format format;
  private final List<String> allowed;

  Validation(Options options) {
    options.ignore("validation_name", "sourcing_transform", "sourcing_field");
    name = options.required("name");
    boolean sourced = options.flag("is_sourcing_values");
    source = sourced ? options.required("sourcing_transform") : "";
    sourceField = sourced ? options.required("sourcing_field") : "";
    OPTIONS.forEach(option -> texts.put(option, options.text(option)));
    allowsNull = options.flag("null_allowed");
    onlyNull = options.flag("only_null_allowed");
    onlyDigits = options.flag("only_numeric_allowed");
    checksType = options.flag("data_type_verified");
    type = HopType.named(options.text("data_type"));
    format =
        Format.NONE
            .withMask(options.text("conversion_mask"))
            .with("decimal", options.text("decimal_symbol"))
            .with("group", options.text("grouping_symbol"));
    allowed = options.all("allowed_value/value").stream().map(Options::text).toList();
  }

  private String option(String option) {
    return requireNonNull(texts.get(option));
  }

  /**
   * Returns the ways to break it, in the order in which Hop tries them.
   *
   * @param listed the condition that the value is among those of the {@link #source}
   * @param shows whether a description may show the value
   */
  List<Breach> breaches(Rows rows, String listed, boolean shows, Variables variables) {
    Rules rules = new Rules(rows, shows, variables);
    HopField field = rules.field;
    if (!allowsNull) {
      rules.add(1, field.isNull(), Sql.text("field " + Failure.quote(name) + ": is null"));
    }
    if (onlyNull) {
      rules.onValue(15, "true", "is not null");
    }
    if (checksType && type.isPresent() && type.get() != field.type()) {
      String cause = "field %s: its type is %s, not %s";
      rules.add(
          4,
          "true",
          Sql.text(cause.formatted(Failure.quote(name), field.type().title(), type.get().title())));
    }
    rules.length(3, "min_length", "<", "is shorter than ");
    rules.length(2, "max_length", ">", "is longer than ");
    rules.bound(5, "min_value", "<", "is less than ");
    rules.bound(6, "max_value", ">", "is more than ");
    if (!source.isEmpty() || !allowed.isEmpty()) {
      rules.onValue(7, "not " + (source.isEmpty() ? rules.isAllowed() : listed), "is not allowed");
    }
    if (onlyDigits && !field.type().isNumeric()) {
      rules.onValue(8, "not hop_matches(" + field.asText() + ", '[0-9]*')", "is not all digits");
    }
    rules.text(9, "start_string", "not starts_with", "does not start with ");
    rules.text(10, "end_string", "not ends_with", "does not end with ");
    rules.text(11, "start_string_not_allowed", "starts_with", "starts with ");
    rules.text(12, "end_string_not_allowed", "ends_with", "ends with ");
    rules.text(13, "regular_expression", "not hop_matches", "does not match ");
    rules.text(14, "regular_expression_not_allowed", "hop_matches", "matches ");
    return rules.breaches;
  }

  /** Gathers the breaches. Each has the number of Hop's code for it. */
  private final class Rules {
    final List<Breach> breaches = new ArrayList<>();
    final HopField field;
    private final Rows rows;
    private final boolean shows;
    private final Variables variables;
    private final HopField constant;
    private final HopType common;

    Rules(Rows rows, boolean shows, Variables variables) {
      this.rows = rows;
      this.shows = shows;
      this.variables = variables;
      field = rows.field(name);
      constant = new HopField(name, type.orElse(field.type()), format);
      common = Keys.commonType(field, constant);
    }

    void add(int number, String condition, String description) {
      String code = option("error_code");
      String own = option("error_description");
      breaches.add(
          new Breach(
              condition,
              own.isEmpty() ? description : variables.expression(own),
              name,
              code.isEmpty()
                  ? Sql.text(String.format(Locale.ROOT, "KVD%03d", number))
                  : variables.expression(code)));
    }

    /** Adds one that null cannot commit. */
    void onValue(int number, String condition, String cause) {
      String start = "field " + Failure.quote(name) + ": ";
      add(
          number,
          Sql.call("if", field.isNull(), "false", condition),
          shows && field.type() != HopType.BINARY
              ? Sql.call("concat", Sql.text(start + '"'), field.asText(), Sql.text("\" " + cause))
              : Sql.text(start + "the value " + cause));
    }

    void length(int number, String option, String operator, String cause) {
      long length = variables.fixedNumber(option(option), -1);
      if (length >= 0) {
        onValue(
            number,
            "length(" + field.asText() + ") " + operator + " " + length,
            cause + length + " characters");
      }
    }

    void bound(int number, String option, String operator, String cause) {
      String bound = variables.fixed(option(option));
      if (!bound.isEmpty()) {
        onValue(number, compared() + " " + operator + " " + compared(bound), cause + bound);
      }
    }

    void text(int number, String option, String function, String cause) {
      String text = variables.fixed(option(option));
      if (!text.isEmpty()) {
        String checked = function.endsWith("matches") ? JavaRegex.checked(text) : text;
        onValue(
            number,
            Sql.call(function, field.asText(), Sql.text(checked)),
            cause + '"' + text + '"');
      }
    }

    String isAllowed() {
      List<String> values =
          allowed.stream()
              .map(variables::fixed)
              .filter(value -> !value.isEmpty())
              .map(this::compared)
              .toList();
      return values.isEmpty()
          ? "false"
          : "(" + compared() + " in (" + String.join(", ", values) + "))";
    }

    private String compared() {
      return Keys.comparable(rows, field, common, field);
    }

    private String compared(String text) {
      return Keys.key(
          Conversions.convert(constant.constant(text), constant.type(), common, format), field);
    }
  }
}
