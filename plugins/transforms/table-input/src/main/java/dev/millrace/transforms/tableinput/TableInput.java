package dev.millrace.transforms.tableinput;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Absence;
import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Ports;
import dev.millrace.api.Refusal;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import dev.millrace.api.incremental.Incremental;
import dev.millrace.api.settings.Code;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Inline;
import dev.millrace.libraries.databases.Access;
import dev.millrace.libraries.databases.ConnectionSettings;
import dev.millrace.libraries.databases.Database;
import dev.millrace.libraries.databases.Dialect;
import dev.millrace.libraries.databases.ViewLineage;
import dev.millrace.libraries.databases.query.ResultColumn;
import dev.millrace.libraries.databases.query.ResultFields;
import dev.millrace.libraries.databases.query.SqlStatement;
import dev.millrace.libraries.databases.table.Table;
import dev.millrace.libraries.formats.FieldType;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Settles the query and its fields; {@link QueryTask} runs it. */
@TransformType("table-input")
@Doc(
    "Reads a table, or the result of a query, from a database. It streams the rows, changes nothing, and sees the database as it was before the run. Rows come in no promised order unless the query has `order by`.")
@Ports(source = true)
public final class TableInput implements Transform<TableInput.Settings> {
  /** The connection refuses any write, but only once it is tried. These are refused at once. */
  private static final Set<String> WRITING_VERBS =
      Set.of(
          "insert", "update", "delete", "merge", "replace", "create", "alter", "drop", "truncate");

  public record Settings(
      @Inline ConnectionSettings database,
      @Doc("One query. `:NAME` in it stands for a parameter, which is bound as a value.")
          @Nullable Code sql,
      @Doc("A table or view to read whole, in place of `sql`: `name` or `schema.name`.")
          @Nullable String table,
      @Default("{}")
          @Doc("Types for some of the columns, as `{name: type}`. The others keep the database's.")
          Map<String, FieldType> fields,
      @Default("false")
          @Doc("Calls a second column `id` `id_1`, and so on. Otherwise the query is refused.")
          boolean numberDuplicates,
      @Doc(
              "Takes only the rows that are new since the last run, going by a column such as `updated_at`.")
          @Nullable Incremental incremental) {
    public Settings {
      if (sql == null && table == null) {
        throw new Refusal("say what to read, with sql or with table");
      }
      if (sql != null && table != null) {
        throw new Refusal("table", "give sql or table, not both");
      }
    }
  }

  @Override
  public Plan plan(Settings settings, Planning planning) {
    Access access = new Access(settings.database(), planning);
    if (settings.table() != null) {
      access.willUse(settings.table());
      access.willRead(settings.table());
    }
    Database database = access.database();
    Code sql = settings.sql();
    SqlStatement given =
        sql == null ? null : only(SqlStatement.parse(sql, database.dialect().kind(), Set.of()));
    if (given != null) {
      access.willReadQuery(given.withoutPasswords(database));
    }
    Described described =
        access.inspectCommitted(connection -> describe(settings, given, access, connection));
    InputQuery query = described.query();
    CursorColumn cursor = described.cursor();
    query.fields().forEach(field -> planning.output().add(field.field()));
    if (settings.table() != null) {
      ViewLineage.note(settings.table(), access, planning);
    }
    QueryTask task =
        new QueryTask(
            access,
            query,
            cursor == null
                ? null
                : cursor.plan(requireNonNull(settings.incremental()), query, access, planning),
            access.sharedWithChildren(DatabaseSnapshot.class, DatabaseSnapshot::new));
    access.willQuery(task::awaitDrained);
    return Plan.of(task);
  }

  private record Described(InputQuery query, @Nullable CursorColumn cursor) {}

  private static Described describe(
      Settings settings, @Nullable SqlStatement given, Access access, Connection connection)
      throws SQLException {
    Database database = access.database();
    Dialect dialect = database.dialect();
    Table table =
        given == null ? Table.find(dialect, connection, requireNonNull(settings.table())) : null;
    SqlStatement statement =
        table == null ? requireNonNull(given).fitted(connection) : whole(table, dialect);
    String setting = given == null ? "table" : "sql";
    try (PreparedStatement prepared = statement.prepare(connection)) {
      List<ResultColumn> columns = ResultColumn.of(prepared, dialect);
      List<String> names = columns.stream().map(ResultColumn::name).toList();
      if (settings.numberDuplicates()) {
        columns = ResultColumn.numbered(columns, List.of());
      }
      check(columns.stream().map(ResultColumn::name).toList(), settings.fields().keySet());
      Incremental incremental = settings.incremental();
      if (incremental != null && Set.copyOf(names).size() < names.size()) {
        throw new Refusal(
            "sql", "with incremental, each column needs a name of its own; give it one with as");
      }
      CursorColumn cursor =
          incremental == null
              ? null
              : CursorColumn.describe(
                  incremental.cursor(),
                  table,
                  statement,
                  columns,
                  prepared.getMetaData(),
                  settings.fields(),
                  access,
                  connection);
      InputQuery query =
          new InputQuery(
              Objects.requireNonNullElse(settings.table(), "the query"),
              statement,
              ResultFields.of(prepared, columns, settings.fields()),
              InputQuery.paddingOf(statement, dialect, connection),
              table == null ? null : new WholeTable(table, names, settings.fields().keySet()));
      return new Described(query, cursor);
    } catch (SQLException e) {
      String message = database + ": " + database.explain(e);
      throw lacksTable(e) ? new Absence(setting, message) : new Refusal(setting, message);
    }
  }

  private static SqlStatement whole(Table table, Dialect dialect) {
    return new SqlStatement(
        "select * from " + table.sql(), "select", List.of(), dialect.kind(), null);
  }

  private static SqlStatement only(List<SqlStatement> statements) {
    if (statements.size() > 1) {
      throw new Refusal("sql", "sql holds " + statements.size() + " statements; give one query");
    }
    if (WRITING_VERBS.contains(statements.get(0).verb())) {
      throw notAQuery();
    }
    return statements.get(0);
  }

  private static void check(List<String> columns, Set<String> typed) {
    if (columns.isEmpty()) {
      throw notAQuery();
    }
    Set<String> names = new LinkedHashSet<>();
    for (String name : columns) {
      if (!names.add(name)) {
        throw new Refusal(
            "sql",
            "the query has two columns called \"%s\"; leave one out, or give it another name, as in: select ... as other"
                .formatted(name));
      }
    }
    for (String name : typed) {
      if (!names.contains(name)) {
        throw new Refusal(
            name, "there is no column \"%s\"; %s".formatted(name, Refusal.suggest(name, names)));
      }
    }
  }

  private static Refusal notAQuery() {
    return new Refusal(
        "sql", "this is no query, and table-input only reads; run it with the transform sql");
  }

  private static boolean lacksTable(SQLException error) {
    return "42P01".equals(error.getSQLState())
        || "42S02".equals(error.getSQLState())
        || String.valueOf(error.getMessage()).contains("no such table: ");
  }
}
