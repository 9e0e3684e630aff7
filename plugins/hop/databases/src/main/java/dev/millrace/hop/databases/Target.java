package dev.millrace.hop.databases;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Absence;
import dev.millrace.api.Refusal;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.value.HopField;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A table that a transform names. Its columns are looked at when they are first needed. */
final class Target {
  /** The options that name one. */
  record Name(String connection, String schema, String table) {
    static Name read(Options options, String within) {
      return new Name(
          options.required("connection"),
          options.text(within + "schema"),
          options.required(within + "table"));
    }

    Target in(Flow flow) {
      return new Target(this, Rdbms.of(connection, flow));
    }
  }

  final Rdbms database;
  private final Name name;
  private @Nullable List<Field> columns;

  /** Why a translation that is being saved cannot see the columns. */
  private @Nullable String unseen;

  private Target(Name name, Rdbms database) {
    this.name = name;
    this.database = database;
  }

  /** Returns it as a native setting. */
  String setting() {
    return database.table(name.schema(), name.table());
  }

  /** Returns it as it stands in SQL, spelt as the database has it. */
  String sql() {
    return database.qualified(name.schema(), name.table());
  }

  /** Returns a column as a native setting. */
  String column(String written) {
    return find(written).map(Field::name).orElseGet(() -> database.stored(written));
  }

  /** Returns a column as it stands in SQL. */
  String sql(String written) {
    String real = column(written);
    return database.quoted(database.stored(real).equals(real) ? real : '"' + real + '"');
  }

  /** Returns a column's type. A saved translation that would have to guess it is refused. */
  @Nullable Type typeOf(String column) {
    Optional<Field> found = find(column);
    if (unseen != null) {
      throw new Absence(
          null,
          "converting needs the columns of the table %s, from the connection %s: %s"
              .formatted(
                  setting(),
                  Failure.quote(database.site.variables().peek(name.connection())),
                  unseen));
    }
    return found.map(Field::type).orElse(null);
  }

  /** Like {@link #typeOf}, but null for a field that is sent in one way to any column. */
  @Nullable Type typeFor(HopField field, String column) {
    return field.type().isTime() || database.sendsAsText(field) ? typeOf(column) : null;
  }

  /** Returns it for a transform that makes it, and so needs no columns if none can be seen. */
  Target toBeMade() {
    columns();
    unseen = null;
    return this;
  }

  private Optional<Field> find(String written) {
    String stored = database.stored(written);
    return columns().stream()
        .filter(column -> column.name().equalsIgnoreCase(stored))
        .max(Comparator.comparing(column -> column.name().equals(stored)));
  }

  /**
   * Returns it for a name with a {@code *}, which stands for tables that cannot be looked at yet.
   */
  Target asPattern() {
    columns = List.of();
    return this;
  }

  /**
   * Returns the columns, or none if the table cannot be read: the transform that uses it says why.
   */
  @SuppressWarnings("unchecked")
  List<Field> columns() {
    if (columns == null) {
      Map<String, ?> settings =
          (Map<String, ?>) requireNonNull(Live.written(database.settings("table", setting())));
      try {
        columns =
            requireNonNull(
                database
                    .site
                    .terms()
                    .outputsOf(
                        "table-input", settings, Map.of(), database.site.variables().parameters())
                    .get(""));
      } catch (Refusal unreadable) {
        unseen = unreadable instanceof Absence ? unreadable.getMessage() : null;
        columns = List.of();
      }
    }
    return columns;
  }
}
