package dev.millrace.hop.inject;

import static java.util.stream.Collectors.joining;

import dev.millrace.api.Refusal;
import dev.millrace.api.data.Type;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Masks;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The fields that a MetaInject lists for the rows that it reads back. In Hop those rows have the
 * template's fields, whichever are listed, so the two must agree wherever that could be noticed.
 */
public record ListedFields(
    @Doc("The template's transform.") String transform,
    @Default("{}") @Doc("The fields of its rows.") Map<String, Type> fields,
    @Default("false") @Doc("Whether it may have others, which are left out, or another order.")
        boolean more,
    @Default("[]") @Doc("The fields that must have Hop's default format, since they become text.")
        List<String> printed) {

  /** The types that look only at the fields that they name. */
  private static final String BY_NAME =
      "(?i)Dummy|Abort|WriteToLog|FilterRows|SwitchCase|SortRows|GroupBy|MemoryGroupBy|SetVariable"
          + "|Calculator|Constant|Sequence|SelectValues|StringOperations|ReplaceString|ValueMapper"
          + "|StreamLookup|DBLookup|InsertUpdate|Update|Delete";

  /** The types that write the fields of their list, or else all, as text. */
  private static final String PRINTING =
      "(?i)TextFileOutput|XMLOutput|AddXML|ConcatFields|JsonOutput|EnhancedJsonOutput";

  /** Returns what some transforms, which get the rows, need of them. */
  static ListedFields of(String transform, List<HopField> listed, List<Options> readers) {
    Optional<Options> takesAll = readers.stream().filter(ListedFields::takesAll).findFirst();
    if (takesAll.isPresent() && listed.isEmpty()) {
      throw new Unsupported(
          "giving %s rows whose fields are not listed"
              .formatted(Failure.quote(takesAll.get().text("name"))),
          "list the output fields of " + Failure.quote(transform));
    }
    Map<String, Type> fields = new LinkedHashMap<>();
    listed.forEach(field -> fields.put(field.name(), field.type().type()));
    List<String> printed =
        fields.keySet().stream()
            .filter(name -> readers.stream().anyMatch(reader -> prints(reader, name)))
            .toList();
    return new ListedFields(transform, fields, takesAll.isEmpty(), printed);
  }

  private static boolean takesAll(Options reader) {
    String type = reader.text("type");
    if (type.matches(PRINTING) || type.equalsIgnoreCase("TypeExitExcelWriterTransform")) {
      return reader.all("fields/field").isEmpty();
    }
    return !type.matches(BY_NAME)
        && !(type.equalsIgnoreCase("TableOutput") && reader.flag("specify_fields"));
  }

  private static boolean prints(Options reader, String field) {
    return reader.text("type").matches(PRINTING)
        && (takesAll(reader)
            || reader.all("fields/field").stream()
                .anyMatch(
                    item ->
                        item.text("name").equalsIgnoreCase(field)
                            && item.text("format").isEmpty()));
  }

  /** Refuses the template's rows unless these can stand for their fields. */
  void check(Rows rows) {
    List<String> found = new ArrayList<>();
    fields.forEach(
        (name, type) ->
            rows.find(name)
                .filter(field -> field.type().type() == type)
                .ifPresent(field -> found.add(field.name())));
    if (found.size() < fields.size() || !(more || found.equals(rows.names()))) {
      throw new Refusal(
          "it gives %s, and the MetaInject lists %s; make its output fields agree"
              .formatted(
                  rows.fields().stream()
                      .map(field -> field.name() + ": " + field.type().type())
                      .collect(joining(", ", "{", "}")),
                  fields.entrySet().stream()
                      .map(field -> field.getKey() + ": " + field.getValue())
                      .collect(joining(", ", "{", "}"))));
    }
    for (String name : printed) {
      HopField field = rows.field(name);
      if (!samples(field).equals(samples(new HopField(name, field.type())))) {
        throw new Unsupported(
            "handing back the format of " + Failure.quote(name),
            "give the field a format in the transform that writes it");
      }
    }
  }

  /** Masks that are spelled differently, such as # and 0, may still write the same. */
  private static List<String> samples(HopField field) {
    HopType type = field.type();
    String mask = field.format().maskForWriting(type);
    if (!type.isNumeric()) {
      return type.isTime() ? List.of(mask) : List.of();
    }
    String symbols =
        field.format().symbols().entrySet().stream().map(Object::toString).collect(joining("|"));
    return Stream.of("0", "-1234567", type == HopType.INTEGER ? "1" : "0.1234567891")
        .map(sample -> Masks.of(mask, symbols).print(new BigDecimal(sample)))
        .toList();
  }
}
