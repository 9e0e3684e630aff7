package dev.millrace.actions.command;

import dev.millrace.api.Absence;
import dev.millrace.api.call.RowSet;
import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Field;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Argument;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Adds the values of an earlier action's rows to a program's arguments. */
final class RowArguments {
  private final CommandAction.Settings settings;
  private final RowSet rows;

  /** Refuses a field that the rows lack, if that can be told yet. */
  RowArguments(CommandAction.Settings settings, RowSet rows) {
    this.settings = settings;
    this.rows = rows;
    try {
      List<Integer> unused = columns();
    } catch (Absence leftToTheRun) {
      // The fields are not known.
    }
  }

  private List<Integer> columns() {
    return rows.equals(RowSet.NONE)
        ? List.of()
        : settings.fields().stream().map(name -> Field.indexIn(rows.fields(), name)).toList();
  }

  /** Returns the arguments of each run. */
  List<List<Argument>> read() throws IOException {
    List<Integer> columns = columns();
    List<List<Argument>> runs = new ArrayList<>();
    if (!settings.eachRow()) {
      runs.add(new ArrayList<>(settings.arguments()));
    }
    RowSet.Reader reader = rows.read();
    for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
      for (int row = 0; row < batch.size(); row++) {
        if (settings.eachRow()) {
          runs.add(new ArrayList<>(settings.arguments()));
        }
        for (int column : columns) {
          runs.get(runs.size() - 1).add(argument(column, batch, row));
        }
      }
    }
    return runs;
  }

  private Argument argument(int column, Batch batch, int row) {
    Field field = rows.fields().get(column);
    Object value = batch.column(column).get(row);
    if (value == null) {
      throw new Failure(
          Failure.quote(field.name())
              + " is null, which an argument cannot be; filter such rows out, or use coalesce");
    }
    return new Argument(field.type().print(value), Path.of(""));
  }
}
