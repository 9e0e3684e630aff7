package dev.millrace.libraries.parquet.reading;

import dev.millrace.api.data.Field;
import dev.millrace.api.data.Guess;
import dev.millrace.api.data.Type;
import dev.millrace.api.file.InputFile;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.formats.PrintedTypes;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Works out the fields when `fields` names none: the columns of all files, and then the folders.
 */
final class CommonColumns {
  private static final Field.Hints NO_VALUES = Field.Hints.NONE.with(new Guess.NoValues());

  /** The type of a column, and a file that has it so. */
  private record Sighting(String file, Type type) {}

  private final Set<String> columns = new LinkedHashSet<>();
  private final Set<String> keys = new LinkedHashSet<>();
  private final Map<String, Sighting> columnTypes = new HashMap<>();
  private final Map<String, Type> folderTypes = new HashMap<>();

  /** What files with no rows declare. It only labels a field that has no values. */
  private final Map<String, Type> declared = new HashMap<>();

  private CommonColumns() {}

  static List<Field> of(
      List<InputFile> files, List<Field> earlier, Footers footers, ParquetSource settings)
      throws IOException {
    CommonColumns common = new CommonColumns();
    earlier.forEach(field -> common.columns.add(field.name()));
    for (InputFile input : files) {
      DataFile file = DataFile.of(footers.of(input), settings);
      // Two columns of one name are refused later, for that and not for their types.
      Set<String> seen = new HashSet<>();
      for (SchemaNode column : file.columns()) {
        if (seen.add(column.path())) {
          common.addColumn(file, column);
        }
      }
      if (settings.partitions()) {
        file.folders().keys().forEach(key -> common.addFolder(file, key));
      }
    }
    return Stream.concat(common.columns.stream(), common.keys.stream())
        .distinct()
        .map(common::field)
        .toList();
  }

  private void addColumn(DataFile file, SchemaNode column) {
    String name = column.path();
    columns.add(name);
    Type type = ColumnPick.naturalType(file, column);
    if (type != null && file.hasRows()) {
      columnTypes.merge(
          name, new Sighting(file.name(), type), (one, other) -> wider(name, one, other));
    } else if (type != null) {
      declared.putIfAbsent(name, type);
    }
  }

  private static Sighting wider(String name, Sighting one, Sighting other) {
    Type common = one.type().common(other.type());
    if (common == null) {
      throw new Failure(
          "column \"%s\" is %s in %s, but %s in %s; give it one type in `fields`"
              .formatted(name, one.type(), one.file(), other.type(), other.file()));
    }
    return common == one.type() ? one : other;
  }

  private void addFolder(DataFile file, String key) {
    keys.add(key);
    String value = file.hasRows() ? file.folders().value(key) : null;
    if (value != null) {
      folderTypes.merge(key, typeOf(value), (one, other) -> one == other ? one : Type.TEXT);
    }
  }

  private static Type typeOf(String value) {
    return Stream.of(Type.INTEGER, Type.DATE)
        .filter(type -> PrintedTypes.isStandard(type, value))
        .findFirst()
        .orElse(Type.TEXT);
  }

  private Field field(String name) {
    Sighting column = columnTypes.get(name);
    Type type = column != null ? column.type() : folderTypes.get(name);
    return type != null
        ? new Field(name, type)
        : new Field(name, declared.getOrDefault(name, Type.TEXT), NO_VALUES);
  }
}
