package dev.millrace.libraries.databases.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.sqlite.core.Codes;
import org.sqlite.core.CoreStatement;

/**
 * Gets a value as SQLite stores it, whatever its column declares.
 *
 * @param utf8 whether the file keeps text as UTF-8, as nearly all do
 */
record StoredValue(boolean utf8) implements Getter {
  private static final char REPLACEMENT = '\ufffd';

  @Override
  public @Nullable Object get(ResultSet results, int column) throws SQLException {
    return ((CoreStatement) results.getStatement())
        .pointer.<@Nullable Object, SQLException>safeRun(
            (database, statement) ->
                switch (database.column_type(statement, column - 1)) {
                  case Codes.SQLITE_INTEGER -> database.column_long(statement, column - 1);
                  case Codes.SQLITE_FLOAT -> database.column_double(statement, column - 1);
                  case Codes.SQLITE_TEXT ->
                      utf8
                          ? text(database.column_blob(statement, column - 1))
                          : database.column_text(statement, column - 1);
                  case Codes.SQLITE_BLOB -> database.column_blob(statement, column - 1);
                  default -> null;
                });
  }

  /** SQLite does not check its text, so bytes that are not UTF-8 stay bytes. */
  private static Object text(byte[] bytes) {
    String text = new String(bytes, UTF_8);
    return text.indexOf(REPLACEMENT) < 0 || Arrays.equals(bytes, text.getBytes(UTF_8))
        ? text
        : bytes;
  }
}
