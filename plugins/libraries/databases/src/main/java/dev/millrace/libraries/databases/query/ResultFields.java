package dev.millrace.libraries.databases.query;

import dev.millrace.api.data.Type;
import dev.millrace.libraries.formats.FieldType;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Settles the fields of a query before any row moves. */
public final class ResultFields {
  /** How many rows are looked at for the type of a column that declares none. */
  private static final int SAMPLED_ROWS = 100_000;

  private ResultFields() {}

  /**
   * Returns a field for each column of a query whose values are bound. The query runs only if a
   * column's type is neither declared nor given.
   *
   * @param given the types that the user set, by column name
   */
  public static List<ResultField> of(
      PreparedStatement query, List<ResultColumn> columns, Map<String, FieldType> given)
      throws SQLException {
    Map<Integer, Set<Type>> seen = new HashMap<>();
    for (int at = 0; at < columns.size(); at++) {
      if (columns.get(at).type() == null && !given.containsKey(columns.get(at).name())) {
        seen.put(at, EnumSet.noneOf(Type.class));
      }
    }
    if (!seen.isEmpty()) {
      sample(query, columns, seen);
    }
    List<ResultField> fields = new ArrayList<>();
    for (int at = 0; at < columns.size(); at++) {
      ResultColumn column = columns.get(at);
      Type type =
          Objects.requireNonNullElse(column.type(), widest(seen.getOrDefault(at, Set.of())));
      fields.add(
          new ResultField(
              column, given.getOrDefault(column.name(), new FieldType(type, null, null))));
    }
    return List.copyOf(fields);
  }

  private static void sample(
      PreparedStatement query, List<ResultColumn> columns, Map<Integer, Set<Type>> seen)
      throws SQLException {
    try (ResultSet results = query.executeQuery()) {
      for (int row = 0; row < SAMPLED_ROWS && results.next(); row++) {
        for (Map.Entry<Integer, Set<Type>> column : seen.entrySet()) {
          Object value = columns.get(column.getKey()).getter().get(results, column.getKey() + 1);
          if (value != null) {
            column.getValue().add(Type.of(value.getClass()));
          }
        }
      }
    }
  }

  private static Type widest(Set<Type> seen) {
    return Stream.of(Type.BINARY, Type.TEXT, Type.NUMBER, Type.INTEGER)
        .filter(seen::contains)
        .findFirst()
        .orElse(Type.TEXT);
  }
}
