package dev.millrace.transforms.sql;

import dev.millrace.api.Input;
import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Column;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Sink;
import dev.millrace.libraries.databases.Access;
import dev.millrace.libraries.databases.Dialect;
import dev.millrace.libraries.databases.RowWriter;
import dev.millrace.libraries.databases.query.SqlStatement;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;

/**
 * Runs all the statements for one row, then for the next. A refused row takes back all of its own.
 */
final class EachRow implements Sink<Batch> {
  private final List<SqlStatement> statements;
  private final Access access;
  private final Dialect dialect;
  private final Map<String, Integer> fields = new LinkedHashMap<>();

  /** Whether the statements of many rows can go to the server together. */
  private final boolean inBatches;

  EachRow(List<SqlStatement> statements, Input input, Access access) {
    this.statements = statements;
    this.access = access;
    dialect = access.database().dialect();
    statements.stream()
        .flatMap(statement -> statement.slots().stream())
        .filter(SqlStatement.Slot::isField)
        .forEach(slot -> fields.put(slot.name(), input.indexOf(slot.name())));
    inBatches =
        dialect.kind() == Dialect.Kind.POSTGRESQL
            && statements.size() == 1
            && statements.get(0).verb().matches("insert|update|delete")
            && !statements.get(0).text().toLowerCase(Locale.ROOT).contains("returning");
  }

  @Override
  public Encoder<Batch> encoder(Context context) {
    return batch -> batch;
  }

  @Override
  public Writer<Batch> writer(Context context) throws Exception {
    RowWriter writer = new RowWriter(access.sessionToWrite(context), context);
    return batch -> writer.write(batch, misfits(batch), new BatchRows(batch));
  }

  private SortedMap<Integer, String> misfits(Batch batch) {
    SortedMap<Integer, String> misfits = new TreeMap<>();
    fields.forEach(
        (name, field) -> {
          Column values = batch.column(field);
          for (int row = 0; row < batch.size(); row++) {
            Object value = values.get(row);
            String objection = value == null ? null : dialect.objection(value);
            if (objection != null) {
              misfits.putIfAbsent(
                  row,
                  "field \"%s\": %s: %s".formatted(name, RowWriter.show(values, row), objection));
            }
          }
        });
    return misfits;
  }

  private final class BatchRows implements RowWriter.Rows {
    private final Batch batch;

    BatchRows(Batch batch) {
      this.batch = batch;
    }

    @Override
    public void send(Connection connection, int from, int to) throws SQLException {
      List<PreparedStatement> prepared = new ArrayList<>();
      try {
        for (SqlStatement statement : statements) {
          prepared.add(connection.prepareStatement(statement.text()));
        }
        for (int row = from; row < to; row++) {
          for (int i = 0; i < prepared.size(); i++) {
            run(statements.get(i), prepared.get(i), row);
          }
        }
        if (inBatches) {
          prepared.get(0).executeBatch();
        }
      } finally {
        for (PreparedStatement each : prepared) {
          each.close();
        }
      }
    }

    private void run(SqlStatement statement, PreparedStatement prepared, int row)
        throws SQLException {
      statement.bindParameters(prepared);
      for (int i = 0; i < statement.slots().size(); i++) {
        SqlStatement.Slot slot = statement.slots().get(i);
        if (slot.isField()) {
          Column values = batch.column(Objects.requireNonNull(fields.get(slot.name())));
          dialect.bind(prepared, i + 1, values.type(), values.get(row));
        }
      }
      if (inBatches) {
        prepared.addBatch();
      } else {
        prepared.execute();
      }
    }

    @Override
    public String cause(int row, String refused) {
      StringJoiner values = new StringJoiner(", ", " with ", "").setEmptyValue("");
      fields.forEach(
          (name, field) -> values.add(name + " = " + RowWriter.show(batch.column(field), row)));
      return "the database refuses the row" + values + ": " + refused;
    }
  }
}
