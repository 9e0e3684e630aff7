package dev.millrace.hop.databases;

import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What Hop's Dimension lookup/update is set to, for either of its two uses.
 *
 * @param at the field with a row's time; empty for the time of the run
 * @param method how a new id is made
 */
record DimensionOptions(
    Target.Name table,
    List<Writing.Value> keys,
    List<Attribute> attributes,
    String at,
    String from,
    String to,
    String id,
    String idName,
    String version,
    String method,
    String idField,
    String sequence) {
  /**
   * A column beyond the key.
   *
   * @param role the native setting that it goes to; with {@code stamped}, both of those for times
   */
  record Attribute(String column, String field, String role) {}

  private static final Map<String, String> ROLES =
      Map.of(
          "",
          "history",
          "Insert",
          "history",
          "Update",
          "overwrite",
          "Punch through",
          "overwrite-all",
          "DateInsertedOrUpdated",
          "stamped",
          "DateInserted",
          "inserted-at",
          "DateUpdated",
          "updated-at",
          "LastVersion",
          "current");

  static DimensionOptions read(Options options, boolean updates) {
    Options ids = options.child("fields/return");
    ids.only("creation_method", "tablemax", "autoinc", "sequence", "uuid", "field");
    String sequence = options.text("sequence");
    String method =
        ids.text(
                "creation_method",
                ids.flag("use_autoinc") ? "autoinc" : sequence.isEmpty() ? "tablemax" : "sequence")
            .toLowerCase(Locale.ROOT);
    List<Attribute> attributes =
        options.all("fields/field").stream()
            .map(
                field ->
                    new Attribute(
                        field.text("lookup"),
                        field.text("name"),
                        updates ? field.choice("update", ROLES) : ""))
            .toList();
    // A column that is looked up keeps its own type.
    options.ignore("fields/field/type", "fields/field/update");
    return new DimensionOptions(
        Target.Name.read(options, ""),
        options.all("fields/key").stream()
            .map(key -> new Writing.Value(key.required("lookup"), key.required("name")))
            .toList(),
        attributes,
        options.text("fields/date/name"),
        options.required("fields/date/from"),
        options.required("fields/date/to"),
        ids.required("name"),
        ids.text("rename", ids.text("name")),
        ids.text("version"),
        method,
        options.text("tkSourceField"),
        sequence);
  }

  /** Returns the field that the id is added as. */
  HopField idOf(Flow flow) {
    return method.equals("field")
        ? flow.input().field(flow.variables().fixed(idField)).named(idName)
        : new HopField(idName, method.equals("uuid") ? HopType.STRING : HopType.INTEGER);
  }

  /** Returns the id of the row that stands for unknown keys, if its type has one. */
  @Nullable Object unknown(HopField field, Vendor vendor) {
    return switch (field.type()) {
      case INTEGER -> method.equals("autoinc") && vendor == Vendor.MYSQL ? 1L : 0L;
      case STRING -> method.equals("uuid") ? new UUID(0, 0).toString() : "?";
      case BINARY -> new byte[Math.max(1, field.format().length())];
      default -> null;
    };
  }
}
