package dev.millrace.transforms.dimension;

import dev.millrace.api.Absence;
import dev.millrace.api.Input;
import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Refusal;
import dev.millrace.api.TransformType;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.incremental.PositionHost;
import dev.millrace.api.incremental.PositionStore;
import dev.millrace.api.run.Context;
import dev.millrace.api.settings.Code;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.FieldsOf;
import dev.millrace.api.settings.Inline;
import dev.millrace.api.settings.Shorthand;
import dev.millrace.libraries.databases.Access;
import dev.millrace.libraries.databases.ConnectionSettings;
import dev.millrace.libraries.databases.Dialect;
import dev.millrace.libraries.databases.Session;
import dev.millrace.libraries.databases.table.Catalog;
import dev.millrace.libraries.databases.table.Table;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks the table while planning. It has one copy, since ids are given in the order of the rows.
 */
@TransformType("dimension")
@Doc(
    "Keeps a slowly changing dimension up to date, in the run's transaction, and adds the id of its version to each row. A new key gets a first version, and a change in `history` ends the version and starts another.")
public final class Dimension implements PositionHost<Dimension.Settings> {
  public record Settings(
      @Inline ConnectionSettings database,
      @Doc("The table, as `name` or `schema.name`.") String table,
      @Default("false")
          @Doc("Makes the table if it is missing, with an index on its keys, and a SQLite file.")
          boolean create,
      @Doc("The natural key, as `{column: field}`.") Map<String, String> keys,
      @Default("{}") @Doc("Columns in which a change starts a new version, as `{column: field}`.")
          Map<String, String> history,
      @Default("{}") @Doc("Columns that are changed in the version that is valid.")
          Map<String, String> overwrite,
      @Default("{}") @Doc("Columns that are changed in all the versions of the key.")
          Map<String, String> overwriteAll,
      @Default("id") @Doc("The column that tells versions apart: the surrogate key.") Id id,
      @Doc(
              "The field that says when a row's values hold. Without it, that is the time of the run, in UTC.")
          @Nullable String at,
      @Default("valid_from") @Doc("The column with the time at which a version starts.")
          String validFrom,
      @Default("valid_to") @Doc("The column with the time at which the next version starts.")
          String validTo,
      @Doc(
              "The column with the time of a version's latest row, by which a later load knows a late row. Without it, `version_last_seen`, if the table has that.")
          @Nullable String lastSeen,
      @Doc("When a key's first version starts, such as `1900-01-01T00:00:00`. Without it, at `at`.")
          @Nullable String beginning,
      @Doc(
              "When a key's last version ends, such as `9999-12-31T00:00:00`. Without it, `valid-to` is null.")
          @Nullable String end,
      @Doc("A column that numbers the versions of a key, from 1.") @Nullable String version,
      @Default("[]")
          @Doc("Columns that are true in a key's last version alone; a text column has Y and N.")
          List<String> current,
      @Default("[]") @Doc("Columns that get the time of the run when a version is added.")
          List<String> insertedAt,
      @Default("[]")
          @Doc("Columns that get the time of the run when a version is changed or ended.")
          List<String> updatedAt,
      @Default("false")
          @Doc(
              "Rounds a value that has more digits than its column keeps. Otherwise its row is an error.")
          boolean round,
      @Default("false") @Doc("Takes empty text for null.") boolean emptyAsNull,
      @Default("false")
          @Doc(
              "Applies each row as it comes, as Apache Hop does: it overwrites whatever its time, and its text is compared as it is written. Loading a file again may then add versions.")
          boolean asTheyCome) {
    public Settings {
      if (keys.isEmpty()) {
        throw new Refusal("keys", "keys is empty; name the natural key, as {column: field}");
      }
      if (asTheyCome && lastSeen != null) {
        throw new Refusal(
            "last-seen", "as-they-come takes no row for late, so it has no use for last-seen");
      }
    }
  }

  public record Id(
      @Shorthand @Doc("Its name.") String column,
      @Doc("The name of the added field, if that is another.") @Nullable String as,
      @Default("next")
          @Doc(
              "Where a new id comes from: `next` is the table's highest plus 1, `database` leaves it to the column's default, and `uuid` is random.")
          Source from,
      @Doc("In place of `from`: a field that holds the new id.") @Nullable String field,
      @Doc("In place of `from`: a query that gives a new integer, such as `select nextval('ids')`.")
          @FieldsOf({})
          @Nullable Code sql,
      @Doc(
              "The id of a row that stands for unknown keys, such as 0. It is added if the table lacks it.")
          @Nullable String unknown) {
    public Id {
      if ((field != null && sql != null)
          || (from != Source.NEXT && (field != null || sql != null))) {
        throw new Refusal("id", "give only one of from, field and sql");
      }
    }
  }

  public enum Source {
    NEXT,
    DATABASE,
    UUID
  }

  @Override
  public PositionStore positionStore(Settings settings, Planning planning) {
    return new Access(settings.database(), planning).positionsBeside(settings.table());
  }

  @Override
  public Plan plan(Settings settings, Planning planning) {
    Input input = planning.input();
    VersionTimes.checkField(settings.at(), input);
    Access access = new Access(settings.database(), planning);
    DimensionLineage.ofLoad(settings, access, planning);
    Dialect dialect = access.database().dialect();
    Optional<DimensionColumns> found =
        access.exists(settings.create())
            ? access.inspect(connection -> find(settings, input, dialect, connection))
            : Optional.empty();
    access.willWrite(settings.table());
    if (found.isPresent() && settings.create() && access.showsUncommittedTables()) {
      access.first(
          Access.Phase.CREATE,
          session -> {
            if (session.read(connection -> find(settings, input, dialect, connection)).isEmpty()) {
              new NewDimension(settings, input.fields(), dialect).run(session);
            }
          });
    }
    DimensionColumns planned = found.orElseGet(() -> planTable(settings, input, access));
    planning
        .output()
        .add(
            new Field(
                Objects.requireNonNullElse(settings.id().as(), settings.id().column()),
                planned.idType));
    return Plan.of(context -> load(planned, found.isEmpty(), input, access, context))
        .keepingOrder()
        .writing()
        .usingOnly(usedFields(settings));
  }

  private static List<String> usedFields(Settings settings) {
    Stream<String> stored =
        Stream.of(
                settings.keys(), settings.history(), settings.overwrite(), settings.overwriteAll())
            .flatMap(columns -> columns.values().stream());
    return Stream.concat(
            stored, Stream.of(settings.at(), settings.id().field()).filter(Objects::nonNull))
        .toList();
  }

  private static Optional<DimensionColumns> find(
      Settings settings, Input input, Dialect dialect, Connection connection) throws SQLException {
    Catalog catalog = Catalog.of(dialect, connection);
    Table table = catalog.find(settings.table()).orElse(null);
    if (table == null && settings.create()) {
      return Optional.empty();
    } else if (table == null) {
      throw new Absence(
          settings.table(),
          catalog.absence(settings.table()).getMessage() + " (create: true would make it)");
    }
    String idField = settings.id().field();
    if (idField != null && input.fields().get(input.indexOf(idField)).hasNoValues()) {
      Type type = table.column(settings.id().column()).type();
      input.widen(idField, Objects.requireNonNullElse(type, Type.TEXT));
    }
    return Optional.of(
        new DimensionColumns(settings, input.fields(), dialect, table).describe(connection));
  }

  private static DimensionColumns planTable(Settings settings, Input input, Access access) {
    Dialect dialect = access.database().dialect();
    NewDimension table = new NewDimension(settings, input.fields(), dialect);
    access.first(Access.Phase.CREATE, table);
    return new DimensionColumns(settings, input.fields(), dialect, table.sketch());
  }

  private static void load(
      DimensionColumns planned, boolean isNew, Input input, Access access, Context context)
      throws Exception {
    Session session = access.session(context);
    if (context.isDryRun()) {
      new IdPreview(planned, isNew, session, context).run(input);
    } else {
      new Loading(isNew ? session.read(planned::again) : planned, session, context).run(input);
    }
  }
}
