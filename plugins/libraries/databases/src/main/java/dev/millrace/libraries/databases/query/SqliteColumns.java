package dev.millrace.libraries.databases.query;

import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.libraries.databases.Dialect;
import dev.millrace.libraries.databases.Sql;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.sqlite.core.CoreStatement;

/** SQLite lets any column hold any value, so each value is taken as it is stored, and converted. */
final class SqliteColumns {

  private static final Pattern DIGITS =
      Pattern.compile("\\(\\s*(\\d{1,3})\\s*,\\s*(\\d{1,3})\\s*\\)");

  private SqliteColumns() {}

  /** JDBC's description will not do: it calls a column with no declared type numeric. */
  static List<ResultColumn> of(PreparedStatement query, Dialect dialect) throws SQLException {
    Getter getter =
        new StoredValue(Sql.texts(query.getConnection(), "pragma encoding").contains("UTF-8"));
    return query
        .unwrap(CoreStatement.class)
        .pointer
        .<List<ResultColumn>, SQLException>safeRun(
            (database, statement) -> {
              List<ResultColumn> columns = new ArrayList<>();
              for (int at = 0; at < database.column_count(statement); at++) {
                String declared = database.column_decltype(statement, at);
                columns.add(
                    column(
                        database.column_name(statement, at),
                        declared == null ? "" : declared,
                        dialect,
                        getter));
              }
              return columns;
            });
  }

  private static ResultColumn column(String name, String declared, Dialect dialect, Getter getter) {
    Type type = dialect.typeOf(Types.OTHER, declared).orElse(null);
    Matcher digits = DIGITS.matcher(declared);
    Field.Hints hints =
        type == Type.DECIMAL && digits.find()
            ? new Field.Hints(
                null, Integer.valueOf(digits.group(1)), Integer.valueOf(digits.group(2)))
            : Field.Hints.NONE;
    return new ResultColumn(name, type, hints, getter);
  }
}
