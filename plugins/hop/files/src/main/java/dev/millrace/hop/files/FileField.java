package dev.millrace.hop.files;

import static dev.millrace.hop.files.FileOptions.ifAny;
import static dev.millrace.hop.transform.Settings.onlyIf;

import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Metadata;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Settings;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Trim;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * An item of the list of fields of a text file.
 *
 * @param nullText what stands for null in the file
 * @param fallback what is read in place of null
 * @param position where it starts, in a file of fixed widths
 */
record FileField(
    HopField field, Trim trim, String nullText, String fallback, boolean repeat, int position) {

  /**
   * The list, or the schema definition that takes its place.
   *
   * @param schema empty unless it is used
   */
  record Listing(List<FileField> own, String schema) {
    static Listing read(Options options) {
      boolean replaced = options.flag("ignore_fields|ignoreFields");
      String schema = options.text("schema_definition|schemaDefinition");
      return new Listing(
          options.all("fields/field").stream().map(FileField::read).toList(),
          replaced ? schema : "");
    }

    List<FileField> fields(Variables variables) {
      return schema.isEmpty()
          ? own
          : Metadata.read("schema-definition", variables.fixed(schema), variables)
              .all("fieldDefinitions")
              .stream()
              .map(FileField::ofSchema)
              .toList();
    }

    /** Like {@link #fields}, with a prefix to each name, and with no name twice or among some. */
    List<FileField> distinct(Variables variables, String prefix, List<String> taken) {
      List<String> names = new ArrayList<>(taken);
      List<FileField> fields = new ArrayList<>();
      for (FileField each : fields(variables)) {
        String name = Rows.freeName(prefix + each.name(), names);
        names.add(name);
        fields.add(each.with(each.field.named(name)));
      }
      return fields;
    }
  }

  private static FileField read(Options item) {
    // Hop saves this flag, and never looks at it.
    item.ignore("ignore");
    HopField field = HopField.read(item);
    return new FileField(
        field.with(field.format().with("rounding", item.text("roundingType"))),
        Trim.read(item, "trim_type"),
        item.text("null_string|nullif"),
        item.text("if_null_value|ifnull"),
        item.flag("repeat"),
        item.integer("position", -1));
  }

  private static FileField ofSchema(Options item) {
    Format format =
        Format.NONE
            .withMask(item.text("formatMask"))
            .withSize(item.integer("length", -1), item.integer("precision", -1))
            .with("decimal", item.text("decimalSymbol"))
            .with("group", item.text("groupingSymbol"))
            .with("currency", item.text("currencySymbol"))
            .with("rounding", item.text("roundingType"));
    HopType type = HopType.named(item.text("hopType")).orElse(HopType.STRING);
    Trim trim =
        item.choice(
            "trimType",
            Map.of("", Trim.NONE, "0", Trim.NONE, "1", Trim.LEFT, "2", Trim.RIGHT, "3", Trim.BOTH));
    return new FileField(
        new HopField(item.text("name"), type, format),
        trim,
        "",
        item.text("ifNullValue"),
        false,
        -1);
  }

  String name() {
    return field.name();
  }

  FileField with(HopField other) {
    return new FileField(other, trim, nullText, fallback, repeat, position);
  }

  /** Returns it without what only some transforms use. */
  FileField plain() {
    return new FileField(field, trim, "", "", false, position);
  }

  /** Returns how {@code hop-values} is to read it. */
  Object spelling() {
    HopType type = field.type();
    Format format = field.format();
    Map<String, String> symbols = type.isNumeric() ? format.symbols() : Map.of();
    Map<String, Object> settings =
        Settings.with(
            "type", type,
            "format", type.isNumeric() || type.isTime() ? ifAny(format.mask()) : null,
            "decimal", symbols.get("decimal"),
            "group", symbols.get("group"),
            "currency", format.mask().contains("\u00a4") ? symbols.get("currency") : null,
            "trim", trim == Trim.NONE ? null : trim,
            "null-if", ifAny(nullText),
            "if-null", ifAny(fallback),
            "repeat", onlyIf(repeat));
    return settings.size() == 1 ? type : settings;
  }

  /** Adds the step that turns the text of some fields into their values. */
  static Rows converted(Rows texts, List<FileField> fields, Map<String, ?> more) {
    Map<String, Object> spellings = new LinkedHashMap<>();
    fields.forEach(each -> spellings.put(each.name(), each.spelling()));
    Map<String, Object> settings = Settings.with("fields", spellings);
    settings.putAll(more);
    // A file's empty value is null, but what is trimmed or replaced may be empty afterwards.
    List<String> neverEmpty =
        fields.stream()
            .filter(each -> each.trim == Trim.NONE && each.nullText.isEmpty())
            .map(FileField::name)
            .toList();
    return texts
        .then("hop-values", settings)
        .key("copies", "auto")
        .withoutEmptyText(more.containsKey("keep-empty") ? List.of() : neverEmpty)
        .describe(fields.stream().map(FileField::field).toList());
  }
}
