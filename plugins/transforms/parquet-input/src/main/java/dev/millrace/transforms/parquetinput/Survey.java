package dev.millrace.transforms.parquetinput;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.file.InputFile;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.formats.FieldType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What planning learns from the footers of all the files.
 *
 * @param wanted each field's name and type, in order
 * @param rows the rows in all the files
 */
record Survey(List<Field> fields, Map<String, FieldType> wanted, long rows) {
  static Survey of(List<InputFile> files, @Nullable Map<String, FieldType> chosen)
      throws IOException {
    Map<String, FieldType> wanted = chosen != null ? chosen : commonColumns(files);
    Map<String, Field.Hints> hints = new HashMap<>();
    long rows = 0;
    for (InputFile file : files) {
      Footer footer = Footer.read(file);
      rows += footer.rows();
      for (Pick pick : Pick.all(footer, wanted)) {
        hints.merge(
            pick.name(), pick.hints(), (one, other) -> one.equals(other) ? one : Field.Hints.NONE);
      }
    }
    List<Field> fields = new ArrayList<>();
    wanted.forEach(
        (name, type) -> fields.add(new Field(name, type.type(), requireNonNull(hints.get(name)))));
    return new Survey(fields, wanted, rows);
  }

  /** Takes what an earlier planning has learnt, which is not the number of rows. */
  static Survey settled(List<Field> fields, @Nullable Map<String, FieldType> chosen) {
    Map<String, FieldType> all = new LinkedHashMap<>();
    fields.forEach(field -> all.put(field.name(), new FieldType(field.type(), null, null)));
    return new Survey(fields, Objects.requireNonNullElse(chosen, all), Long.MAX_VALUE);
  }

  /** The type of a column in one file. A column that can hold only nulls has none. */
  private record Sighting(String file, @Nullable Type type) {}

  private static Map<String, FieldType> commonColumns(List<InputFile> files) throws IOException {
    Map<String, Sighting> common = columns(files.get(0));
    String first = files.get(0).name();
    for (InputFile file : files.subList(1, files.size())) {
      Map<String, Sighting> columns = columns(file);
      requireAll(common.keySet(), first, columns.keySet(), file.name());
      requireAll(columns.keySet(), file.name(), common.keySet(), first);
      columns.forEach(
          (name, sighting) ->
              common.merge(name, sighting, (one, other) -> agreed(name, one, other)));
    }
    Map<String, FieldType> types = new LinkedHashMap<>();
    common.forEach(
        (name, sighting) ->
            types.put(
                name,
                new FieldType(Objects.requireNonNullElse(sighting.type(), Type.TEXT), null, null)));
    return types;
  }

  private static Map<String, Sighting> columns(InputFile file) throws IOException {
    Footer footer = Footer.read(file);
    Map<String, Sighting> columns = new LinkedHashMap<>();
    for (Node column : footer.root().members().filter(node -> !node.isStruct()).toList()) {
      columns.put(column.path(), new Sighting(file.name(), Pick.naturalType(footer, column)));
    }
    return columns;
  }

  private static void requireAll(
      Set<String> names, String file, Set<String> others, String otherFile) {
    for (String name : names) {
      if (!others.contains(name)) {
        throw new Failure(
            "%s has a column \"%s\", and %s has not; pick the columns that they share with `fields`"
                .formatted(file, name, otherFile));
      }
    }
  }

  private static Sighting agreed(String name, Sighting one, Sighting other) {
    if (one.type() != null && other.type() != null && one.type() != other.type()) {
      throw new Failure(
          "column \"%s\" is %s in %s, but %s in %s; give it one type in `fields`"
              .formatted(name, one.type(), one.file(), other.type(), other.file()));
    }
    return one.type() != null ? one : other;
  }
}
