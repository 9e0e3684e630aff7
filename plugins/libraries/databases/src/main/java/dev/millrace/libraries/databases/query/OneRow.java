package dev.millrace.libraries.databases.query;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Refusal;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.Type;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.databases.Dialect;
import dev.millrace.libraries.databases.table.Catalog;
import dev.millrace.libraries.formats.FieldType;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a query that gives exactly one row. */
public final class OneRow {
  private OneRow() {}

  /**
   * Runs a query once, and returns some columns as the text that a pipeline would write for them.
   *
   * @throws Failure unless there is one row, which has a value in each of those columns
   */
  public static Map<String, String> read(
      PreparedStatement query, Dialect dialect, Collection<String> wanted) throws SQLException {
    List<ResultColumn> columns = ResultColumn.of(query, dialect);
    if (columns.isEmpty()) {
      throw new Failure("it is no query, so it gives no values");
    }
    Map<String, Integer> places = new HashMap<>();
    wanted.forEach(name -> places.put(name, place(name, columns)));
    query.setMaxRows(2);
    try (ResultSet results = query.executeQuery()) {
      if (!results.next()) {
        throw new Failure("it gives no row; an aggregate such as count(*) always gives one");
      }
      Map<String, String> values = new HashMap<>();
      for (String name : wanted) {
        int at = requireNonNull(places.get(name));
        values.put(name, text(results, at + 1, columns.get(at)));
      }
      if (results.next()) {
        throw new Failure("it gives more than one row; use an aggregate, or order by with a limit");
      }
      return values;
    }
  }

  private static int place(String name, List<ResultColumn> columns) {
    List<String> names = columns.stream().map(ResultColumn::name).toList();
    String found =
        Catalog.match(name, names, each -> each)
            .orElseThrow(
                () ->
                    new Failure(
                        "it has no column \"%s\"; %s"
                            .formatted(name, Refusal.suggest(name, names))));
    if (Collections.frequency(names, found) > 1) {
      throw new Failure("it has two columns called \"" + found + "\"; rename one with as");
    }
    return names.indexOf(found);
  }

  private static String text(ResultSet results, int at, ResultColumn column) throws SQLException {
    Type type = column.type();
    Object value =
        type == null ? column.getter().get(results, at) : fitted(results, at, column, type);
    if (value == null) {
      throw new Failure(
          "its column \"%s\" is null, which no parameter can be; give it a default with coalesce"
              .formatted(column.name()));
    }
    return Type.of(value.getClass()).print(value);
  }

  private static @Nullable Object fitted(ResultSet results, int at, ResultColumn column, Type type)
      throws SQLException {
    Column.Builder values = Column.builder(type, 1);
    try {
      new ResultField(column, new FieldType(type, null, null)).read(results, at, values);
    } catch (IllegalArgumentException misfit) {
      throw new Failure(misfit.getMessage() + "; to read it as it is, cast it to text");
    }
    return values.build().get(0);
  }
}
