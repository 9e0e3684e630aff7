package dev.millrace.hop.rows;

import static dev.millrace.hop.transform.Settings.with;
import static java.util.stream.Collectors.joining;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.rows.Validation.Breach;
import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Passes on the rows that break no rule. The others go to the error hop, or fail the run. */
@ExtensionOf(point = TransformTranslator.class, name = "validator")
public final class Validator implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    options.ignore("suppress_error_log");
    boolean all = options.flag("validate_all");
    boolean joins = options.flag("concat_errors");
    String separator = options.text("concat_separator");
    boolean shows = !options.flag("suppress_log_failed_data");
    List<Validation> validations =
        options.all("validator_field").stream().map(Validation::new).toList();
    validations.forEach(each -> traits.readsApart(each.source));
    return flow -> {
      Rows input = flow.input();
      Rows rows = input;
      List<Breach> breaches = new ArrayList<>();
      for (Validation each : validations) {
        String listed = "false";
        if (!each.source.isEmpty() && !flow.lanesFrom(each.source).isEmpty()) {
          String found = rows.freeName("hop_listed");
          rows = lookUp(flow, rows, each, found);
          listed = "(" + found + " is not null)";
        }
        breaches.addAll(each.breaches(input, listed, shows, flow.variables()));
      }
      if (breaches.isEmpty()) {
        flow.give(input);
        return;
      }
      String first = rows.freeName("hop_breach");
      String which =
          IntStream.range(0, breaches.size())
              .mapToObj(i -> " when " + breaches.get(i).condition() + " then " + (i + 1))
              .collect(joining("", "case", " end"));
      Rows valid =
          rows.then("calculate", with("fields", Map.of(first, which)))
              .then("filter", with("where", first + " is null"));
      Rows invalid = valid.output("rejected");
      if (!flow.handlesErrors()) {
        abort(invalid, pick(first, breaches, Breach::description));
      } else if (all && joins) {
        rejectJoined(flow, invalid, breaches, separator);
      } else if (all) {
        String turn = invalid.freeName("hop_rule");
        Rows each =
            invalid
                .then("repeat", with("times", breaches.size(), "number", turn))
                .then("filter", with("where", pick(turn, breaches, Breach::condition)));
        reject(flow, each, turn, breaches);
      } else {
        reject(flow, invalid, first, breaches);
      }
      flow.give(
          valid.drop(
              valid.names().stream().filter(name -> !input.names().contains(name)).toList()));
    };
  }

  /** Adds a field that is null unless the value is among those that another hop brings. */
  private static Rows lookUp(Flow flow, Rows rows, Validation validation, String found) {
    Rows source = flow.from(validation.source);
    HopField field = rows.field(validation.name);
    HopField allowed = source.field(validation.sourceField);
    HopType type = Keys.commonType(field, allowed);
    Keys mine = Keys.of(rows, List.of(Keys.comparable(rows, field, type, field)), "hop_key_");
    Keys theirs =
        Keys.of(source, List.of(Keys.comparable(source, allowed, type, field)), "hop_key_");
    Object key = with("field", theirs.names().get(0), "as", found);
    return flow.add(
            "lookup",
            with("keys", mine.matching(theirs), "fields", List.of(key), "pick", "first"),
            Map.of("main", List.of(mine.rows()), "lookup", List.of(theirs.rows())))
        .drop(mine.added());
  }

  /** Shows only the cause, as the values may have to stay out of the log. */
  private static void abort(Rows invalid, String description) {
    String cause = invalid.freeName("cause");
    invalid
        .then("calculate", with("fields", Map.of(cause, description)))
        .keep(List.of(cause))
        .then("abort", with("message", "a row is not valid"));
  }

  private static void reject(Flow flow, Rows rows, String number, List<Breach> breaches) {
    flow.rejectInput(
        rows,
        "1",
        pick(number, breaches, Breach::description),
        pick(number, breaches, breach -> Sql.text(breach.field())),
        pick(number, breaches, Breach::code));
  }

  private static void rejectJoined(Flow flow, Rows rows, List<Breach> breaches, String separator) {
    flow.rejectInput(
        rows,
        Sql.call("length", joined("", breaches, breach -> "'x'")),
        joined(separator, breaches, Breach::description),
        joined(separator, breaches, breach -> Sql.text(breach.field())),
        joined(separator, breaches, Breach::code));
  }

  /** Returns a part of the breach whose number, from 1, is in a field. */
  private static String pick(String number, List<Breach> all, Function<Breach, String> part) {
    return IntStream.range(0, all.size())
        .mapToObj(i -> " when " + (i + 1) + " then " + part.apply(all.get(i)))
        .collect(joining("", "case " + number, " end"));
  }

  /** Returns a part of each breach that a row commits. */
  private static String joined(String separator, List<Breach> all, Function<Breach, String> part) {
    return all.stream()
        .map(breach -> "case when " + breach.condition() + " then " + part.apply(breach) + " end")
        .collect(joining(", ", "concat_ws(" + Sql.text(separator) + ", ", ")"));
  }
}
