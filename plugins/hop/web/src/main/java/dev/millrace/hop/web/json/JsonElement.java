package dev.millrace.hop.web.json;

import static dev.millrace.hop.value.Sql.call;
import static java.util.stream.Collectors.joining;

import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One field of the enhanced output.
 *
 * @param fragment whether its text is JSON
 * @param merges whether the members of that JSON join the row's own
 */
record JsonElement(String field, String key, boolean fragment, boolean merges, boolean dropsNull) {
  /** A key, and the expression for its value. */
  record Member(String key, String value, boolean merges, boolean dropsNull) {
    Member always(String other) {
      return new Member(key, other, false, false);
    }

    private String asObject() {
      String object = JsonSpelling.object(Map.of(key, value));
      return merges
          ? call("coalesce", value, "'{}'")
          : dropsNull ? call("if", value + " is null", "'{}'", object) : object;
    }
  }

  static JsonElement read(Options options) {
    boolean fragment = options.flag("json_fragment");
    return new JsonElement(
        options.required("name"),
        options.text("element"),
        fragment,
        options.flag("is_without_enclosing") && fragment,
        options.flag("remove_if_blank"));
  }

  /**
   * Returns it for some rows.
   *
   * @param inBlock whether the objects go in a named block, for which Hop reads them once more
   */
  Member in(Rows rows, Variables variables, boolean inBlock) {
    HopField source = rows.field(field);
    boolean json = fragment && !source.type().isNumeric() && source.type() != HopType.BOOLEAN;
    String value = JsonSpelling.valueOf(source);
    if (json) {
      value = call("hop_json_reread", call("nullif", value, "''"));
    } else if (inBlock && source.type() == HopType.BIGNUMBER) {
      value = call("hop_json_reread", call("to_json", value));
    }
    String name = variables.fixed(key);
    return new Member(name.isEmpty() ? field : name, value, json && merges, json || dropsNull);
  }

  /** Returns the expression for an object. */
  static String object(List<Member> members) {
    if (members.stream().anyMatch(Member::dropsNull)) {
      return members.stream().map(Member::asObject).collect(joining(", ", "hop_json_merge(", ")"));
    }
    Map<String, String> values = new LinkedHashMap<>();
    members.forEach(member -> values.put(member.key(), member.value()));
    return JsonSpelling.object(values);
  }
}
