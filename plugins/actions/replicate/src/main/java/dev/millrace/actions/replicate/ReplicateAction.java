package dev.millrace.actions.replicate;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.DataName;
import dev.millrace.api.Refusal;
import dev.millrace.api.Surroundings;
import dev.millrace.api.action.Action;
import dev.millrace.api.action.ActionPlan;
import dev.millrace.api.action.ActionPlanning;
import dev.millrace.api.action.ActionType;
import dev.millrace.api.file.Location;
import dev.millrace.api.lineage.LineageNotes;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Shorthand;
import dev.millrace.api.settings.Tree;
import dev.millrace.libraries.databases.ConnectionSettings;
import dev.millrace.libraries.databases.Database;
import dev.millrace.libraries.databases.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Checks the settings against the source's tables; {@link Replication} copies them. */
@ActionType("replicate")
@Doc(
    "Makes tables in another database, or Parquet files, equal to those of a source. It keeps keys"
        + " and types, and follows new columns.")
public final class ReplicateAction implements Action<ReplicateAction.Settings> {
  private static final int MOST_AT_ONCE = 32;

  public record From(
      @Shorthand @Doc("The name of a connection.") String connection,
      @Doc("The schema whose tables are meant, if not the connection's own.")
          @Nullable String schema) {}

  public record To(
      @Shorthand @Doc("The name of a connection.") @Nullable String connection,
      @Doc("The schema that gets the tables, if not the connection's own.") @Nullable String schema,
      @Doc("A folder that gets a Parquet file for each table, in place of a connection.")
          @Nullable Location folder) {
    public To {
      if ((connection == null) == (folder == null) || (folder != null && schema != null)) {
        throw new Refusal("to", "give the name of a connection, or {folder: path}");
      }
    }
  }

  /** What becomes of a value that the target cannot hold. */
  public enum BadValues {
    FAIL,
    SET_NULL,
    SKIP_ROW
  }

  /** What becomes of a column that only the target has. */
  public enum RemovedColumns {
    FAIL,
    KEEP,
    DROP
  }

  public record Settings(
      @Doc("The database to read.") From from,
      @Doc("The database or the folder to write.") To to,
      @Doc(
              "A name or a pattern with `*`, a list of them, or a map from each to its settings:"
                  + " `as`, `where`, `exclude`, `keys`, `types`, `cursor`, `look-back` and `deletions`.")
          Tree tables,
      @Default("[]") @Doc("Names or patterns of tables to leave out.") List<String> exclude,
      @Default("fail") @Doc("What to do with a value that the target cannot hold.")
          BadValues badValues,
      @Default("fail") @Doc("What to do with a column that the target has and the source has not.")
          RemovedColumns removedColumns,
      @Default("4") @Doc("How many tables are copied at once.") int parallel) {
    public Settings {
      if (parallel < 1 || parallel > MOST_AT_ONCE) {
        throw new Refusal("parallel", "parallel must be from 1 to " + MOST_AT_ONCE);
      }
    }
  }

  @Override
  public ActionPlan plan(Settings settings, ActionPlanning planning) {
    TableSelection selection = new TableSelection(settings);
    Database source = database(settings.from().connection(), settings.from().schema(), planning);
    Location folder = settings.to().folder();
    ReplicaTarget target;
    if (folder != null) {
      selection.options().forEach(TableOptions::checkForFiles);
      target = new FolderTarget(folder, settings, planning);
    } else {
      String name = requireNonNull(settings.to().connection());
      if (name.equals(settings.from().connection())
          && Objects.equals(settings.from().schema(), settings.to().schema())
          && selection.options().stream().allMatch(options -> options.as() == null)) {
        throw new Refusal(
            "to", "from and to are the same database; name another, or another schema");
      }
      target = new DatabaseTarget(database(name, settings.to().schema(), planning), settings);
    }
    planning.inspecting();
    List<String> notes = new ArrayList<>();
    List<TableCopy> tables =
        source.inspect(
            connection ->
                selection.among(
                    DatabaseTables.of(source, connection), settings.from().schema(), notes));
    LineageNotes lineage = LineageNotes.of(planning);
    if (lineage.areTaken()) {
      noteLineage(tables, source, target, lineage);
    }
    return ActionPlan.of(
        context -> {
          notes.forEach(context::log);
          new Replication(source, target, tables, settings.parallel()).run(context);
        });
  }

  private static void noteLineage(
      List<TableCopy> tables, Database source, ReplicaTarget target, LineageNotes lineage) {
    source.inspect(
        connection -> {
          DatabaseTables reader = DatabaseTables.of(source, connection);
          for (TableCopy table : tables) {
            table.define(reader);
          }
          return tables;
        });
    for (TableCopy table : tables) {
      lineage.copies(
          DataName.table(source.toString(), table.name()),
          target.expectedName(table),
          table.definition().names(),
          !table.options.keepsDeleted());
      if (!table.source.isTable() || table.options.where() != null) {
        lineage.hides("reads a view, or chooses rows by SQL", List.of());
        lineage.mayQuery(source.toString());
      }
    }
  }

  private static Database database(String name, @Nullable String schema, Surroundings planning) {
    Database database = Database.of(new ConnectionSettings(null, null, null, name), planning);
    Dialect.Kind kind = database.dialect().kind();
    if (kind == Dialect.Kind.OTHER) {
      throw new Refusal(
          name,
          "replicate knows SQLite, PostgreSQL, MariaDB and MySQL; for %s, use table-input and table-output"
              .formatted(database));
    } else if (kind == Dialect.Kind.SQLITE && schema != null) {
      throw new Refusal("schema", "SQLite has no schemas; leave out schema");
    }
    return database;
  }
}
