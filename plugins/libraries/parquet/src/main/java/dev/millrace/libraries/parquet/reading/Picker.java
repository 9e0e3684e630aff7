package dev.millrace.libraries.parquet.reading;

import static java.util.stream.Collectors.toSet;

import dev.millrace.api.Refusal;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.formats.Headings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds fields in one file: among its columns, and else among its partition folders. */
final class Picker {
  private final DataFile file;
  private final ParquetSource settings;
  private final List<SchemaNode> columns;
  private final List<String> names;
  private final List<String> keys;
  private final Set<String> inColumns;
  private final Set<String> inFolders;

  Picker(DataFile file, ParquetSource settings) {
    this.file = file;
    this.settings = settings;
    boolean named = settings.fields() != null;
    columns = named ? file.footer().root().members().toList() : file.columns();
    names = columns.stream().map(SchemaNode::path).toList();
    keys = named || settings.partitions() ? file.folders().keys() : List.of();
    inColumns = names.stream().map(this::comparable).collect(toSet());
    inFolders = keys.stream().map(this::comparable).collect(toSet());
  }

  /** Only a name that the user wrote matches loosely, as it does in {@link Headings}. */
  private String comparable(String name) {
    return settings.fields() == null ? name : Headings.loose(name);
  }

  boolean has(String field) {
    return isColumn(field) || inFolders.contains(comparable(field));
  }

  boolean isColumn(String field) {
    return inColumns.contains(comparable(field));
  }

  /** Returns the failure for a field that no file has. */
  Failure unknown(String field) {
    return new Failure(
        "%s: the header has no column %s; %s"
            .formatted(
                file.name(),
                Failure.quote(field),
                Refusal.suggest(field, Stream.concat(names.stream(), keys.stream()).toList())));
  }

  /** Returns a pick for each field, of nulls if the file lacks it. Throws if one cannot be read. */
  List<FieldSource> picks(List<Wanted> fields) {
    List<String> all = fields.stream().map(Wanted::name).toList();
    Map<String, Integer> column = places(names, all.stream().filter(this::isColumn).toList());
    Map<String, Integer> folder =
        places(keys, all.stream().filter(name -> has(name) && !isColumn(name)).toList());
    List<FieldSource> picks = new ArrayList<>();
    for (Wanted wanted : fields) {
      Integer place = column.get(wanted.name());
      Integer key = folder.get(wanted.name());
      if (place != null) {
        picks.add(ColumnPick.of(file, columns.get(place), wanted, settings.partitions()));
      } else if (key != null && file.hasRows()) {
        picks.add(ConstantPick.ofFolder(file.folders(), keys.get(key), wanted));
      } else {
        picks.add(ConstantPick.nulls(wanted));
      }
    }
    return picks;
  }

  private Map<String, Integer> places(List<String> headings, List<String> fields) {
    int[] found = new Headings(file.name(), headings).picked(fields, 0, false, "");
    boolean anyTwice = Set.copyOf(headings).size() < headings.size();
    Map<String, Integer> places = new HashMap<>();
    for (int field = 0; field < found.length; field++) {
      int last = anyTwice ? headings.lastIndexOf(headings.get(found[field])) : found[field];
      if (last != found[field]) {
        throw new Failure(
            "%s: the field %s could be column %s or column %s; rename one, or pick others with `fields`"
                .formatted(
                    file.name(), Failure.quote(fields.get(field)), found[field] + 1, last + 1));
      }
      places.put(fields.get(field), found[field]);
    }
    return places;
  }
}
