package dev.millrace.actions.replicate;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.millrace.api.DataName;
import dev.millrace.api.run.Failure;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One table of the job, and what has become of it. One thread at a time works on it. */
final class TableCopy {
  final DatabaseTables.Listed source;
  final TableOptions options;
  final List<String> notes = new ArrayList<>();

  /** Why it has failed, if it has. */
  @Nullable Failure failure;

  /** What has been written, once that stands. */
  @Nullable DataName written;

  /** The other source from which this run has filled its place in the target, if it has. */
  @Nullable String filledFrom;

  long read;
  final Map<String, Long> counts = new LinkedHashMap<>();

  private @Nullable TableDefinition definition;

  TableCopy(DatabaseTables.Listed source, TableOptions options) {
    this.source = source;
    this.options = options;
  }

  static String nameOf(DatabaseTables.Listed table) {
    return table.isHome() ? table.name().name() : table.name().toString();
  }

  String name() {
    return nameOf(source);
  }

  /** Reads the source's definition, and leaves in it the columns and the key that are copied. */
  void define(DatabaseTables reader) throws SQLException {
    TableDefinition found =
        reader
            .describe(source.name())
            .orElseThrow(() -> new Failure("the source no longer has it"));
    List<ColumnDefinition> columns = new ArrayList<>(found.columns());
    long hidden = reader.hiddenColumns(source.name());
    long unexplained = hidden;
    for (String name : options.exclude().stream().distinct().toList()) {
      if (hidden > 0 && !reader.mayRead(source.name(), reader.quote(name))) {
        unexplained--;
        found.find(name).ifPresent(columns::remove);
      } else {
        columns.remove(found.column(name, "exclude"));
      }
    }
    if (unexplained > 0) {
      throw new Failure(
          "the source's user may not read all its columns, and sees only %s; grant select on the table, or name the others in exclude"
              .formatted(found.names().stream().map(Failure::quote).collect(joining(", "))));
    }
    if (columns.isEmpty()) {
      throw new Failure("it has no column to copy");
    }
    TableDefinition kept = found.with(columns);
    List<String> own = kept.names().containsAll(found.key()) ? found.key() : List.of();
    List<String> key =
        options.keys().isEmpty()
            ? own
            : options.keys().stream().map(name -> kept.column(name, "keys").name()).toList();
    // Defaults and the like are the source's own business.
    columns.replaceAll(
        each -> {
          boolean notNull = each.notNull() || key.contains(each.name());
          return new ColumnDefinition(each.name(), each.type(), each.shown(), notNull, false, "");
        });
    definition = new TableDefinition(found.rows(), columns, key);
  }

  void refine(UnaryOperator<TableDefinition> change) {
    definition = change.apply(definition());
  }

  TableDefinition definition() {
    return requireNonNull(definition);
  }

  /** Returns the columns that it should have in a target, given the nearest types there. */
  List<ColumnDefinition> wanted(List<ColumnDefinition> nearest) {
    List<ColumnDefinition> columns = new ArrayList<>(nearest);
    options
        .types()
        .forEach(
            (name, declared) -> {
              int at = definition().columns().indexOf(definition().column(name, "types"));
              ColumnDefinition column = columns.get(at);
              columns.set(at, column.typed(TypeNames.parse(column.type().database(), declared)));
            });
    return columns;
  }

  /** Tells the user where a new column's type is not that of the source's. */
  void noteTypes(List<ColumnDefinition> made) {
    StringJoiner changes =
        new StringJoiner(", ", "has other types in the target: ", "").setEmptyValue("");
    for (ColumnDefinition column : made) {
      SqlType own = definition().column(column.name(), "the target").type();
      boolean isSame = own.database() == column.type().database();
      if (isSame
          ? !column.shown().equals(column.type().toString())
          : !column.shown().equals(own.toString()) || !NearestTypes.keeps(own, column.type())) {
        changes.add(
            "%s (%s) as %s".formatted(Failure.quote(column.name()), column.shown(), column.type()));
      }
    }
    if (changes.length() > 0) {
      notes.add(changes.toString());
    }
  }

  /** Returns the query for some columns of the source's rows that meet a condition. */
  String query(DatabaseTables reader, List<ValueMapping> columns, String condition) {
    return "select %s from %s t where %s and %s"
        .formatted(
            columns.stream()
                .map(each -> reader.selected(each.source, each.isVerbatim))
                .collect(joining(", ")),
            definition().rows(),
            options.condition(),
            condition);
  }

  /** Fails unless the rows that the target has {@link #filledFrom} another source are to stay. */
  void checkOverwriting() {
    String cause = "this run has already filled its place in the target from " + filledFrom;
    if (!options.keepsDeleted()) {
      throw new Failure(
          cause
              + ", and those rows would be lost; give one of them another name with as, or remove the first copy once it has been used");
    }
    notes.add(cause + "; rows with the same key are replaced");
  }

  void fail(Failure cause) {
    failure = cause;
    notes.clear();
  }
}
