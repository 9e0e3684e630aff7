package dev.millrace.hop.projects.tests;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.run.Failure;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.project.Metadata;
import dev.millrace.hop.project.Project;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.value.Conversions;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** The part of a data set that a test uses. */
final class DataSet {
  private static final Map<String, HopType> TYPES =
      Map.ofEntries(
          Map.entry("1", HopType.NUMBER),
          Map.entry("2", HopType.STRING),
          Map.entry("3", HopType.DATE),
          Map.entry("4", HopType.BOOLEAN),
          Map.entry("5", HopType.INTEGER),
          Map.entry("6", HopType.BIGNUMBER),
          Map.entry("8", HopType.BINARY),
          Map.entry("9", HopType.TIMESTAMP),
          Map.entry("10", HopType.INTERNET_ADDRESS),
          Map.entry("11", HopType.JSON),
          Map.entry("32", HopType.UUID));

  final Attachment attachment;
  private final String file;
  private final List<HopField> fields = new ArrayList<>();
  private final Map<String, Integer> columns = new LinkedHashMap<>();

  /** Returns all of one, under its own names. */
  static DataSet whole(String name, Variables variables) {
    List<Attachment.Mapping> all =
        Metadata.read("dataset", name, variables).all("dataset_fields").stream()
            .map(field -> field.text("field_name"))
            .map(field -> new Attachment.Mapping(field, field))
            .toList();
    return new DataSet(new Attachment("", name, all, List.of()), variables);
  }

  /** Reads its metadata, or throws a {@link Refusal}. */
  DataSet(Attachment attachment, Variables variables) {
    this.attachment = attachment;
    Options options = Metadata.read("dataset", attachment.dataSet(), variables);
    String folder = variables.isSet(Project.DATA_SETS) ? "${" + Project.DATA_SETS + "}" : ".";
    file = options.text("folder_name", folder) + "/" + options.text("base_filename");
    List<Options> declared = options.all("dataset_fields");
    List<String> names = attachment.names();
    for (Attachment.Mapping mapping : attachment.mappings()) {
      String name = names.get(fields.size());
      // Hop takes a field that the data set lacks for text that is null.
      OptionalInt column =
          IntStream.range(0, declared.size())
              .filter(i -> declared.get(i).text("field_name").equalsIgnoreCase(mapping.column()))
              .findFirst();
      column.ifPresent(index -> columns.put(name, index + 1));
      fields.add(
          column.isPresent()
              ? fieldOf(declared.get(column.getAsInt()), name)
              : new HopField(name, HopType.STRING));
    }
  }

  private HopField fieldOf(Options field, String name) {
    HopType type = TYPES.get(field.text("field_type"));
    if (type == null) {
      throw new Unsupported(
          "the type of the field %s in the data set %s"
              .formatted(
                  Failure.quote(field.text("field_name")), Failure.quote(attachment.dataSet())));
    }
    return new HopField(
        name,
        type,
        Format.NONE
            .withMask(field.text("field_format"))
            .withSize(field.integer("field_length", -1), field.integer("field_precision", -1)));
  }

  /** Adds the steps that read it, sorted, under the {@linkplain Attachment#names test's names}. */
  Rows rows(Flow flow) {
    if (fields.isEmpty()) {
      return flow.source("generate", with("rows", 0));
    }
    Map<HopField, String> typed = new LinkedHashMap<>();
    for (HopField field : fields) {
      if (!columns.containsKey(field.name())) {
        typed.put(field, "cast(null as text)");
      } else if (!field.type().isPlainText()) {
        typed.put(
            field, Conversions.convert(field.sql(), HopType.STRING, field.type(), inFile(field)));
      }
    }
    Rows rows =
        flow.source("hop-data-set", with("file", flow.variables().path(file), "columns", columns))
            .calculate(typed)
            .keep(attachment.names())
            .describe(fields);
    return sorted(rows);
  }

  /** Sorts rows that have the test's names as the test says, if it does. */
  Rows sorted(Rows rows) {
    List<String> keys = attachment.sortKeys();
    return keys.isEmpty() ? rows : rows.then("sort", with("by", keys));
  }

  /** A data set has default masks of its own. */
  private static Format inFile(HopField field) {
    Format format = field.format();
    return !format.mask().isEmpty()
        ? format
        : format.withMask(
            switch (field.type()) {
              case DATE -> "yyyyMMdd-HHmmss.SSS";
              case BIGNUMBER -> format.maskForWriting(HopType.BIGNUMBER);
              default -> "";
            });
  }
}
