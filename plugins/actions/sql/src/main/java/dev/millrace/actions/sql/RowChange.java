package dev.millrace.actions.sql;

import dev.millrace.libraries.databases.Dialect;
import dev.millrace.libraries.databases.query.SqlStatement;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the count that a database reports for a statement says about rows that have changed. */
enum RowChange {
  /** It only reads. */
  NONE,
  /** The count is that of the changed rows, and so are any rows that it gives. */
  COUNTED,
  /** It makes a table or loads one. A count of 0 may only mean that there is none. */
  FILLS,
  /** The count is of something else, or in SQLite that of an earlier statement. */
  UNKNOWN;

  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)'[^']*+'|\"[^\"]*+\"|`[^`]*+`|--[^\\n]*+|/\\*.*?\\*/|(\\$\\w*\\$).*?\\1|[()]|\\w++");
  private static final Pattern CHANGING = Pattern.compile("insert|update|delete|merge|replace");
  private static final Pattern FILLING =
      Pattern.compile(
          "(?i)create\\s+((or|replace|global|local|temp|temporary|unlogged)\\s+){0,3}(table|materialized)\\b"
              + "|load\\s+(data|xml)\\b");

  static RowChange of(SqlStatement statement) {
    if (CHANGING.matcher(statement.verb()).matches()) {
      return COUNTED;
    } else if (statement.verb().equals("with")) {
      return ofWith(statement.text());
    } else if (statement.verb().equals("select")) {
      return NONE;
    }
    return statement.database() != Dialect.Kind.SQLITE
            && FILLING.matcher(statement.text()).lookingAt()
        ? FILLS
        : UNKNOWN;
  }

  /** Only the main statement is counted, and PostgreSQL lets those in brackets change rows too. */
  private static RowChange ofWith(String text) {
    boolean changesInside = false;
    int depth = 0;
    String before = "";
    for (Matcher tokens = TOKEN.matcher(text); tokens.find(); ) {
      String token = tokens.group().toLowerCase(Locale.ROOT);
      depth += token.equals("(") ? 1 : token.equals(")") ? -1 : 0;
      if (depth == 0 && token.matches("select|values|table")) {
        break;
      } else if (depth == 0 && CHANGING.matcher(token).matches()) {
        return COUNTED;
      }
      changesInside |= before.equals("(") && token.matches("insert|update|delete|merge");
      before = token.startsWith("--") || token.startsWith("/*") ? before : token;
    }
    return changesInside ? UNKNOWN : NONE;
  }
}
