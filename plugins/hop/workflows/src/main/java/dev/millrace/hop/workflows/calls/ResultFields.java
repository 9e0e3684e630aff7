package dev.millrace.hop.workflows.calls;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.millrace.api.Refusal;
import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Argument;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Masks;
import dev.millrace.hop.value.Sql;
import dev.millrace.libraries.calls.Repetition;
import dev.millrace.libraries.calls.RowCalls;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The fields of rows that pass between Hop files. In Hop a format travels with its field. Native
 * fields have none, so one that matters goes along in the name of an extra, empty field.
 */
public final class ResultFields {
  /** Starts the name of any field that is not the user's. */
  public static final String EXTRA = "hop¦";

  private static final String FORMAT = EXTRA + "format¦";

  private final List<Field> all;
  private final Map<String, HopField> fields = new LinkedHashMap<>();

  /** Reads the fields of rows that have arrived. */
  public ResultFields(List<Field> all) {
    this.all = all;
    all.stream()
        .filter(field -> !field.name().startsWith(EXTRA))
        .forEach(
            field ->
                fields.put(field.name(), new HopField(field.name(), HopType.of(field.type()))));
    all.stream()
        .map(Field::name)
        .filter(name -> name.startsWith(FORMAT))
        .map(ResultFields::decode)
        .forEach(field -> fields.replace(field.name(), field));
  }

  /** Returns rows that are ready to leave. */
  public static Rows packed(Rows rows) {
    Map<HopField, String> extra = new LinkedHashMap<>();
    for (HopField field : rows.fields()) {
      if (!field
          .asText()
          .equals(new HopField(field.name(), HopType.of(field.type().type())).asText())) {
        extra.put(new HopField(encode(field), HopType.BOOLEAN), Sql.constant(null, Type.BOOLEAN));
      }
    }
    return rows.calculate(extra);
  }

  /** Returns rows that have arrived, as they were before they left. */
  public static Rows unpacked(Rows rows) {
    return rows.drop(rows.names().stream().filter(name -> name.startsWith(EXTRA)).toList())
        .describe(new ResultFields(rows.nativeFields()).fields());
  }

  private static String encode(HopField field) {
    Format format = field.format();
    List<Object> parts =
        new ArrayList<>(
            List.of(
                field.name(), field.type(), format.mask(), format.length(), format.precision()));
    format.symbols().forEach((symbol, value) -> Collections.addAll(parts, symbol, value));
    return parts.stream()
        .map(part -> part.toString().replace("%", "%25").replace("¦", "%7C"))
        .collect(joining("¦", FORMAT, ""));
  }

  private static HopField decode(String name) {
    List<String> parts =
        Stream.of(name.substring(FORMAT.length()).split("¦", -1))
            .map(part -> part.replace("%7C", "¦").replace("%25", "%"))
            .toList();
    Format format =
        Format.NONE
            .withMask(parts.get(2))
            .withSize(Integer.parseInt(parts.get(3)), Integer.parseInt(parts.get(4)));
    for (int i = 5; i < parts.size(); i += 2) {
      format = format.with(parts.get(i), parts.get(i + 1));
    }
    return new HopField(parts.get(0), HopType.valueOf(parts.get(1)), format);
  }

  /** Returns the user's fields. */
  public List<HopField> fields() {
    return List.copyOf(fields.values());
  }

  /** Returns one of the user's fields, by its name in any case. */
  public HopField field(String name) {
    return fields.values().stream()
        .filter(each -> each.name().equalsIgnoreCase(name))
        .max(Comparator.comparing(each -> each.name().equals(name)))
        .orElseThrow(
            () ->
                new Failure(
                    "the rows have no field %s; %s"
                        .formatted(Failure.quote(name), Refusal.suggest(name, fields.keySet()))));
  }

  /**
   * Returns the calls for these rows, with values as Hop writes them.
   *
   * @param matched the field of each parameter, by its exact name
   */
  public RowCalls calls(Repetition repetition, Map<String, String> matched, Path folder) {
    return repetition.forRows(
        all,
        matched,
        (parameter, column, batch, row) ->
            new Argument(text(column, batch, row), folder).asInherited());
  }

  /** Returns a value as Hop writes it. Null is empty. */
  public String text(String name, Batch batch, int row) {
    return text(Field.indexIn(all, field(name).name()), batch, row);
  }

  private String text(int index, Batch batch, int row) {
    Column column = batch.column(index);
    String name = all.get(index).name();
    HopField field = fields.getOrDefault(name, new HopField(name, HopType.of(column.type())));
    Object value = column.get(row);
    if (value instanceof Boolean yes) {
      return field.format().length() >= 3 ? yes.toString() : yes ? "Y" : "N";
    } else if (value instanceof Number || value instanceof LocalDateTime) {
      String symbols =
          field.format().symbols().entrySet().stream().map(Object::toString).collect(joining("|"));
      return Masks.of(field.format().maskForWriting(field.type()), symbols).print(value);
    }
    return value == null
        ? ""
        : value instanceof byte[] bytes ? new String(bytes, UTF_8) : column.type().print(value);
  }
}
