package dev.millrace.hop.rows;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Sql;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Builds the steps of a {@link MergeRows} around a native diff, one added field at a time. */
final class Difference {
  private static final String FLAG = "hop_flag";
  private static final String TURN = "hop_turn";

  private final Flow flow;
  private final Rows before;
  private final Rows after;
  private final List<HopField> layout;
  private final List<HopField> keys;
  private final List<HopField> values;

  // What each input gains before the diff, and what is then computed from its result.
  private final Map<String, String> forOld = new LinkedHashMap<>();
  private final Map<String, String> forNew = new LinkedHashMap<>();
  private final Map<HopField, String> computed = new LinkedHashMap<>();

  /** Fields of the old rows that are wanted beside the new ones. */
  private final List<String> fetched = new ArrayList<>();

  private final List<String> names = new ArrayList<>();
  private String flag = FLAG;

  Difference(Flow flow, Rows before, Rows after, List<String> keyNames, List<String> valueNames) {
    this.flow = flow;
    this.before = before;
    this.after = after;
    layout =
        Stream.concat(
                before.fields().stream(),
                after.fields().stream().filter(field -> before.find(field.name()).isEmpty()))
            .toList();
    layout.forEach(field -> names.add(field.name()));
    keys = keyNames.stream().map(this::field).distinct().toList();
    values = valueNames.stream().map(this::field).distinct().toList();
  }

  private HopField field(String name) {
    return before.find(name).orElseGet(() -> after.field(name));
  }

  private HopField take(HopField wanted) {
    HopField field = wanted.named(Rows.freeName(wanted.name(), names));
    names.add(field.name());
    return field;
  }

  void addFlag(String name) {
    flag = take(new HopField(name, HopType.STRING)).name();
  }

  /** Adds JSON that lists the values that have changed. */
  void addChanges(String name) {
    List<String> changes = new ArrayList<>(List.of("','"));
    for (HopField now : values) {
      HopField was = now.named(fetch(valueIn(before, now)));
      String start = "{" + Functions.JsonString.quoted(now.name()) + ":{\"from\":";
      changes.add(
          Sql.call(
              "if",
              was.key() + " is distinct from " + now.key(),
              Sql.call("concat", Sql.text(start), json(was), "',\"to\":'", json(now), "'}}'"),
              "null"));
    }
    String paired = fetch("true");
    String list = values.isEmpty() ? "''" : Sql.call("concat_ws", changes.toArray(String[]::new));
    computed.put(
        take(new HopField(name, HopType.STRING)),
        Sql.call("concat", "'{\"changes\":['", Sql.call("if", paired, list, "''"), "']}'"));
  }

  private static String json(HopField field) {
    String text = "cast(" + field.sql() + " as text)";
    String value =
        field.type() == HopType.NUMBER
            ? Keys.plainText(field)
            : field.type().isNumeric()
                    || field.type() == HopType.BOOLEAN
                    || field.type() == HopType.JSON
                ? text
                : Sql.call("hop_json_string", text);
    return Sql.call("coalesce", value, "'null'");
  }

  /** Adds a field of one input, which is null for a row that has no partner there. */
  void pass(String source, String name, boolean old) {
    HopField field = (old ? before : after).field(source);
    String copy = old ? fetch(field.sql()) : "hop_new_" + forNew.size();
    if (!old) {
      forNew.put(copy, field.sql());
    }
    computed.put(take(field.named(name)), copy);
  }

  private String fetch(String expression) {
    String name = "hop_old_" + fetched.size();
    forOld.put(name, expression);
    fetched.add(name);
    return name;
  }

  /** Returns the value that a field of the layout has in the rows of one input. */
  private static String valueIn(Rows rows, HopField field) {
    return rows.find(field.name())
        .map(own -> own.to(field.type()))
        .orElse(Sql.constant(null, field.type().type()));
  }

  /** Returns the name of a field that both inputs have, and that compares as one of the layout. */
  private String comparable(HopField field) {
    if (Stream.of(before, after).allMatch(rows -> rows.comparable(field).equals(field.sql()))) {
      return field.name();
    }
    String name = "hop_key_" + layout.indexOf(field);
    forOld.put(name, field.key());
    forNew.put(name, field.key());
    return name;
  }

  Rows rows() {
    align(before, forOld);
    align(after, forNew);
    List<String> by = new ArrayList<>(keys.stream().map(this::comparable).toList());
    List<String> compared = values.stream().map(this::comparable).toList();
    Rows old = extended(before, forOld);
    Rows fresh = extended(after, forNew);
    List<Object> order = new Keys(fresh, List.copyOf(by), List.of()).order(keys);
    if (by.isEmpty() || !fetched.isEmpty()) {
      // Rows that share a key are paired in turn, and a lookup must find the same partner.
      Map<String, Object> turns =
          with("by", List.copyOf(by), "fields", Map.of(TURN, "row_number()"));
      old = old.then("window", turns);
      fresh = fresh.then("window", turns);
      by.add(TURN);
    }
    Rows result =
        flow.add(
            "diff",
            with("keys", by, "compare", compared, "field", flag),
            Map.of("old", List.of(old), "new", List.of(fresh)));
    if (!fetched.isEmpty()) {
      Keys both = new Keys(old, by, List.of());
      result =
          flow.add(
              "lookup",
              with("keys", both.matching(both), "fields", fetched, "match-nulls", true),
              Map.of("main", List.of(result), "lookup", List.of(old)));
    }
    return (order.isEmpty() ? result : result.then("sort", with("by", order)))
        .calculate(computed)
        .keep(names)
        .describe(layout);
  }

  private void align(Rows rows, Map<String, String> gains) {
    layout.stream()
        .filter(field -> !valueIn(rows, field).equals(field.sql()))
        .forEach(field -> gains.put(field.name(), valueIn(rows, field)));
  }

  private static Rows extended(Rows rows, Map<String, String> gains) {
    return gains.isEmpty() ? rows : rows.then("calculate", with("fields", gains));
  }
}
