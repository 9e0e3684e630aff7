package dev.millrace.transforms.tableoutput;

import dev.millrace.api.Absence;
import dev.millrace.api.DataName;
import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Refusal;
import dev.millrace.api.TransformType;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.incremental.PositionHost;
import dev.millrace.api.incremental.PositionStore;
import dev.millrace.api.lineage.LineageNotes;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Inline;
import dev.millrace.libraries.databases.Access;
import dev.millrace.libraries.databases.ConnectionSettings;
import dev.millrace.libraries.databases.Dialect;
import dev.millrace.libraries.databases.table.Catalog;
import dev.millrace.libraries.databases.table.MariaEngines;
import dev.millrace.libraries.databases.table.Table;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks the table while planning, and says what must happen before the first row. */
@TransformType("table-output")
@Doc(
    "Writes rows to a database table, all of them or none, and passes them on. A row that the"
        + " table cannot take goes to errors.")
public final class TableOutput implements PositionHost<TableOutput.Settings> {
  /** What a row does to the table. */
  public enum Mode {
    APPEND,
    REPLACE,
    RECREATE,
    UPSERT,
    UPDATE,
    DELETE;

    boolean matchesKeys() {
      return this == UPSERT || onlyMatches();
    }

    boolean empties() {
      return this == REPLACE || this == RECREATE;
    }

    boolean onlyMatches() {
      return this == UPDATE || this == DELETE;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private enum Found {
    NOTHING,
    TABLE,
    UNTYPED_COLUMNS
  }

  public record Settings(
      @Inline ConnectionSettings database,
      @Doc(
              "The table, as name or schema.name. With table-field, it has a `*` for that field's value.")
          String table,
      @Default("append")
          @Doc(
              "append adds the rows. replace empties the table first, and recreate makes it anew. upsert changes the table's"
                  + " rows that have a row's key, and adds the row if there are none. update only"
                  + " changes them, and delete removes them.")
          Mode mode,
      @Default("[]")
          @Doc(
              "The columns by which upsert, update and delete find rows. They are the primary key"
                  + " of a table that create makes.")
          List<String> keys,
      @Default("{}")
          @Doc(
              "The columns to write, each with the field that fills it. Without this, every field"
                  + " goes to the column of its name.")
          Map<String, String> columns,
      @Default("false") @Doc("Makes the table, and a SQLite file, if it is not there.")
          boolean create,
      @Default("false")
          @Doc(
              "Rounds a value that has more digits than its column keeps, half away from zero."
                  + " Otherwise its row is an error.")
          boolean round,
      @Default("[]")
          @Doc("The columns that upsert fills in a new row, and leaves alone in one that is there.")
          List<String> insertOnly,
      @Default("false")
          @Doc("Has upsert add a row whose key is null. Otherwise that row is an error.")
          boolean addNullKeys,
      @Default("false") @Doc("Writes null in place of empty text.") boolean emptyAsNull,
      @Default("false") @Doc("Leaves the table and its columns as they are if no row comes.")
          boolean onlyIfRows,
      @Default("false")
          @Doc(
              "Lets replace and recreate delete or change, through foreign keys, the rows of tables that the run does not replace. Otherwise the run fails.")
          boolean cascade,
      @Default("false") @Doc("Adds the columns that the table lacks.") boolean addColumns,
      @Default("false")
          @Doc("Drops the columns that no field fills or is named after, with their values.")
          boolean dropColumns,
      @Default("false")
          @Doc(
              "Gives a column its field's type, and converts its values. The run fails if one would be lost.")
          boolean changeTypes,
      @Doc(
              "The field whose value takes the place of the `*` in table, so that each row names an existing table. It is written only if columns lists it.")
          @Nullable String tableField,
      @Doc("An integer field to add, with the key that the database has made for the new row.")
          @Nullable String generatedKey,
      @Default("false")
          @Doc(
              "Lets a date, timestamp or instant go to a column for any of them, by way of UTC. A date column keeps only the day.")
          boolean convertTimes,
      @Default("false")
          @Doc(
              "Counts a row that the table cannot take, and passes it on unwritten. Otherwise it is an error.")
          boolean skipRefused) {
    public Settings {
      if (table.isBlank()) {
        throw new Refusal("table", "table needs a name");
      }
      if (mode.matchesKeys() && keys.isEmpty()) {
        throw new Refusal("mode", mode + " needs keys, the columns by which it finds rows");
      }
      if (!mode.matchesKeys() && !keys.isEmpty() && !create && mode != Mode.RECREATE) {
        throw new Refusal("keys", mode + " has no use for keys; did you mean mode: upsert?");
      }
      if (mode.onlyMatches() && create) {
        throw new Refusal("create", mode + " adds no rows, so it cannot fill a new table");
      }
      if (mode != Mode.UPSERT && (addNullKeys || !insertOnly.isEmpty())) {
        throw new Refusal("mode", "insert-only and add-null-keys are for mode: upsert");
      }
      if (cascade && !mode.empties()) {
        throw new Refusal("cascade", "cascade is for the modes replace and recreate");
      }
      boolean alters = addColumns || dropColumns || changeTypes;
      if (onlyIfRows && !mode.empties() && !alters) {
        throw new Refusal(
            "only-if-rows",
            "only-if-rows is for the modes replace and recreate, and for changing columns");
      }
      if (mode.onlyMatches() && (dropColumns || changeTypes)) {
        throw new Refusal("mode", "drop-columns and change-types are for the modes that add rows");
      }
      if (generatedKey != null && mode.matchesKeys()) {
        throw new Refusal(
            "generated-key", "generated-key is for the modes append, replace and recreate");
      }
      if (tableField != null && table.chars().filter(each -> each == '*').count() != 1) {
        throw new Refusal(
            "table", "with table-field, table needs one * for the field's value, as in orders_*");
      }
      if (tableField != null && (create || alters || mode.empties())) {
        throw new Refusal(
            "table-field",
            "with table-field, no table is made, emptied or altered; do that first, with sql");
      }
    }

    boolean makesTable() {
      return create || mode == Mode.RECREATE;
    }

    boolean changesTable() {
      return addColumns || dropColumns || changeTypes || mode == Mode.RECREATE;
    }
  }

  @Override
  public PositionStore positionStore(Settings settings, Planning planning) {
    return new Access(settings.database(), planning).positionsBeside(settings.table());
  }

  @Override
  public Plan plan(Settings settings, Planning planning) {
    Mapping.Wishes asked = Mapping.Wishes.of(settings, planning.input());
    String key = settings.generatedKey();
    if (key == null) {
      planning.willOnlyWrite();
    } else {
      Field made = new Field(key, Type.INTEGER);
      planning.output().add(made);
      planning.expect(Stream.concat(asked.fields().stream(), Stream.of(made)).toList());
    }
    Access access = new Access(settings.database(), planning);
    noteLineage(asked, access, planning);
    Mapping.Wishes wishes = asked.storedBy(access);
    Dialect dialect = access.database().dialect();
    String tableField = settings.tableField();
    if (tableField != null) {
      int field = planning.input().indexOf(tableField);
      declare(wishes, access, false);
      TouchedTables touched =
          access.sharedWithChildren(TouchedTables.class, () -> new TouchedTables(dialect));
      return RowByRow.plan(
              wishes,
              planning.input(),
              access,
              context -> new NamedTables(wishes, field, access.sessionToWrite(context), touched))
          .orInTasks(
              new ClusterLoad(
                  wishes, access, new TableSink(wishes, access, touched, false), false));
    }
    Found found =
        settings.mode().onlyMatches() || access.exists(settings.makesTable())
            ? access.inspect(connection -> check(wishes, dialect, connection, planning))
            : Found.NOTHING;
    declare(wishes, access, settings.changesTable() || found == Found.UNTYPED_COLUMNS);

    TouchedTables touched =
        access.sharedWithChildren(TouchedTables.class, () -> new TouchedTables(dialect));
    TableSink sink = new TableSink(wishes, access, touched, found == Found.NOTHING);
    if (settings.mode().empties()) {
      touched.mayEmpty(wishes.table());
    }
    if (found != Found.TABLE || (settings.create() && access.showsUncommittedTables())) {
      access.first(Access.Phase.CREATE, sink::prepare);
    }
    if (settings.mode() == Mode.REPLACE && !sink.mayWait()) {
      access
          .shared(Emptying.class, () -> new Emptying(touched))
          .add(wishes, access, sink::noteEmptied);
    }
    Plan plan =
        key == null
            ? Plan.sink(sink)
            : RowByRow.plan(wishes, planning.input(), access, sink::destinations);
    return plan.orInTasks(new ClusterLoad(wishes, access, sink, found == Found.UNTYPED_COLUMNS));
  }

  private static void noteLineage(Mapping.Wishes wishes, Access access, Planning planning) {
    Settings settings = wishes.settings();
    LineageNotes notes = LineageNotes.of(planning);
    notes.writesTo(
        DataName.table(access.database().toString(), settings.table()),
        settings.mode().empties() && !settings.onlyIfRows());
    for (String column : wishes.sources().keySet()) {
      String field = wishes.field(column).name();
      if (settings.mode().onlyMatches() && wishes.keys().contains(column)) {
        notes.decidesRows(planning.input(), List.of(field));
      } else {
        notes.fills(column, field);
      }
    }
    if (settings.tableField() != null) {
      notes.decidesRows(planning.input(), List.of(settings.tableField()));
    }
    if (settings.generatedKey() != null) {
      planning.output().derives(settings.generatedKey(), planning.input(), List.of());
    }
  }

  private static void declare(Mapping.Wishes wishes, Access access, boolean alters) {
    if (wishes.settings().tableField() != null) {
      access.willWriteAny(wishes.settings().table());
    } else if (alters) {
      access.willAlter(wishes.table());
    } else {
      access.willWrite(wishes.table());
    }
    if (wishes.settings().mode() == Mode.APPEND || wishes.settings().addNullKeys()) {
      access.willAppend();
    }
    if (wishes.settings().mode().empties()) {
      access.willEmpty();
    }
  }

  private static Found check(
      Mapping.Wishes wishes, Dialect dialect, Connection connection, Planning planning)
      throws SQLException {
    Settings settings = wishes.settings();
    Catalog catalog = Catalog.of(dialect, connection);
    Optional<Table> table = catalog.find(wishes.table());
    if (settings.changesTable() && !dialect.rollsBackDefinitions(connection)) {
      throw new Refusal(
          settings.addColumns()
              ? "add-columns"
              : settings.dropColumns()
                  ? "drop-columns"
                  : settings.changeTypes() ? "change-types" : "mode",
          "changing a table is not supported on this database, where a failed run could not take it back; do it in a workflow, with the action sql");
    }
    if (table.isEmpty() && !settings.makesTable()) {
      String remedy = settings.mode().onlyMatches() ? "" : " (create: true would make it)";
      throw new Absence(settings.table(), catalog.absence(settings.table()).getMessage() + remedy);
    }
    if (table.isEmpty()) {
      LongNames.checkNew(dialect, catalog.split(wishes.table()).name());
      wishes.sources().keySet().forEach(column -> LongNames.checkNew(dialect, column));
    } else {
      LongNames.checkSame(connection, wishes, table.get());
    }
    boolean untyped = false;
    if (table.isPresent() && settings.mode() != Mode.RECREATE) {
      untyped = !new UntypedColumns(wishes, dialect).due(connection, table.get()).isEmpty();
      if (!untyped && !new Alteration(wishes, dialect).changesWrittenColumns(table.get())) {
        Mapping mapping = wishes.onto(table.get(), dialect);
        String key = settings.generatedKey();
        if (key != null) {
          InsertForKey.of(connection, dialect, mapping, key);
        }
      }
      if (dialect.kind() == Dialect.Kind.MARIADB) {
        MariaEngines.check(connection, table.get().name());
        MariaTables.claim(connection, table.get().name(), planning);
      }
    }
    return table.isEmpty() ? Found.NOTHING : untyped ? Found.UNTYPED_COLUMNS : Found.TABLE;
  }
}
