package dev.millrace.hop.files.reading;

import static java.util.stream.Collectors.joining;

import dev.millrace.api.data.Batch;
import dev.millrace.api.data.BytesColumn;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.run.BatchFunction;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.files.reading.Values.OnError;
import dev.millrace.hop.files.reading.Values.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One copy's work: reads each field of a batch, and deals with the rows that have bad values. */
final class Converter implements BatchFunction {
  private record Fault(String field, String cause) {}

  private final Settings settings;
  private final Context context;
  private final List<String> names;
  private final Map<Integer, ValueReader> readers = new LinkedHashMap<>();

  /** For each field that is repeated, its last value. */
  private final Map<Integer, @Nullable Object> repeated = new HashMap<>();

  Converter(Settings settings, List<Field> fields, Context context) {
    this.settings = settings;
    this.context = context;
    names = fields.stream().map(Field::name).toList();
    settings
        .fields()
        .forEach(
            (name, spelling) -> {
              readers.put(names.indexOf(name), new ValueReader(spelling, settings));
              if (spelling.repeat()) {
                repeated.put(names.indexOf(name), null);
              }
            });
  }

  @Override
  public void process(Batch batch) {
    SortedMap<Integer, List<Fault>> faults = new TreeMap<>();
    List<Column> columns = new ArrayList<>(batch.columns());
    readers.forEach(
        (index, reader) ->
            columns.set(
                index,
                reader.read(
                    (BytesColumn) batch.column(index),
                    (row, cause) ->
                        faults
                            .computeIfAbsent(row, absent -> new ArrayList<>())
                            .add(fault(names.get(index), cause)))));
    addReports(columns, faults, batch.size());
    Batch rows = batch.withColumns(columns);
    if (!faults.isEmpty() && settings.onError() != OnError.KEEP) {
      rows = withoutBad(batch, rows, faults);
    }
    context.emit(repeated.isEmpty() ? rows : filled(rows));
  }

  private static Fault fault(String field, String cause) {
    return new Fault(field, "field " + Failure.quote(field) + ": " + cause);
  }

  private void addReports(List<Column> columns, Map<Integer, List<Fault>> faults, int rows) {
    if (settings.errorCount() != null) {
      columns.add(report(Type.INTEGER, faults, rows, own -> (long) own.size()));
    }
    if (settings.errorFields() != null) {
      columns.add(report(Type.TEXT, faults, rows, own -> joined(own, Fault::field, "\t")));
    }
    if (settings.errorText() != null) {
      columns.add(report(Type.TEXT, faults, rows, own -> joined(own, Fault::cause, "\n")));
    }
  }

  private static @Nullable String joined(
      List<Fault> faults, Function<Fault, String> part, String between) {
    return faults.isEmpty() ? null : faults.stream().map(part).collect(joining(between));
  }

  private static Column report(
      Type type,
      Map<Integer, List<Fault>> faults,
      int rows,
      Function<List<Fault>, @Nullable Object> value) {
    Column.Builder values = Column.builder(type, rows);
    for (int row = 0; row < rows; row++) {
      values.addValue(value.apply(faults.getOrDefault(row, List.of())));
    }
    return values.build();
  }

  /** The rows before the first bad one go first: a reader may need no more than those. */
  private Batch withoutBad(Batch texts, Batch rows, SortedMap<Integer, List<Fault>> faults) {
    Batch before = rows.copyRange(0, faults.firstKey());
    context.emit(repeated.isEmpty() ? before : filled(before));
    if (settings.onError() == OnError.FAIL) {
      faults.forEach((row, own) -> context.reject(texts, row, own.get(0).cause()));
    } else {
      context.count("rows with bad values skipped", faults.size());
    }
    int[] good =
        IntStream.range(faults.firstKey(), rows.size())
            .filter(row -> !faults.containsKey(row))
            .toArray();
    return rows.take(good, good.length);
  }

  private Batch filled(Batch rows) {
    List<Column> columns = new ArrayList<>(rows.columns());
    for (Map.Entry<Integer, @Nullable Object> last : repeated.entrySet()) {
      Column column = rows.column(last.getKey());
      Column.Builder values = Column.builder(column.type(), rows.size());
      for (int row = 0; row < rows.size(); row++) {
        if (!column.isNull(row)) {
          last.setValue(column.get(row));
        }
        values.addValue(last.getValue());
      }
      columns.set(last.getKey(), values.build());
    }
    return rows.withColumns(columns);
  }
}
