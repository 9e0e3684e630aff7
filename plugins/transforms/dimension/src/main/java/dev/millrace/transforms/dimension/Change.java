package dev.millrace.transforms.dimension;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.data.Type;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.databases.table.TableColumn;
import dev.millrace.transforms.dimension.Layout.Role;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one row does to the versions of its key.
 *
 * @param values one for each filled column
 * @param givenId the row's own id for a new version, if it has one
 * @param now the time of the run
 */
record Change(
    Layout layout,
    List<@Nullable Object> values,
    LocalDateTime at,
    @Nullable Object givenId,
    LocalDateTime now) {
  /** Returns the version that holds at the row's time. Of several, it is the last to start. */
  Optional<Version> valid(List<Version> versions) {
    return versions.stream()
        .filter(version -> version.holdsAt(at))
        .max(Comparator.comparing(Version::from).thenComparing(Version::number));
  }

  /** Changes the table, and returns the id of the row's version. */
  Object apply(Store store) throws SQLException {
    List<Version> versions = store.versions(values);
    Version valid = valid(versions).orElse(null);
    if (versions.stream()
        .anyMatch(version -> version.differs(values, Role.OVERWRITE_ALL, layout))) {
      store.update(stamped(columns(Role.OVERWRITE_ALL), layout.updatedAt), columns(Role.KEY));
    }
    if (valid != null && !valid.differs(values, Role.HISTORY, layout)) {
      if (valid.differs(values, Role.OVERWRITE, layout)) {
        store.update(stamped(columns(Role.OVERWRITE), layout.updatedAt), only(valid));
      }
      return valid.id();
    }
    // A row that comes late ends where the next version starts.
    LocalDateTime next =
        versions.stream()
            .map(Version::from)
            .filter(at::isBefore)
            .min(Comparator.naturalOrder())
            .orElse(null);
    if (valid != null) {
      Map<TableColumn, @Nullable Object> ending = flags(false);
      ending.put(layout.to, Times.stored(at, layout.to));
      store.update(stamped(ending, layout.updatedAt), only(valid));
    } else if (next == null && !versions.isEmpty() && !layout.current.isEmpty()) {
      store.update(flags(false), columns(Role.KEY));
    }
    return add(store, versions, next, valid);
  }

  private Object add(
      Store store, List<Version> versions, @Nullable LocalDateTime next, @Nullable Version ended)
      throws SQLException {
    Map<TableColumn, @Nullable Object> row = stamped(flags(next == null), layout.insertedAt);
    Stream.of(Role.values()).forEach(role -> row.putAll(columns(role)));
    boolean first = versions.isEmpty() && layout.beginning != null && layout.beginning.isBefore(at);
    row.put(layout.from, Times.stored(first ? requireNonNull(layout.beginning) : at, layout.from));
    LocalDateTime until =
        next == null ? layout.end : ended != null && ended.to().isBefore(next) ? ended.to() : next;
    row.put(layout.to, until == null ? null : Times.stored(until, layout.to));
    if (layout.version != null) {
      row.put(layout.version, 1 + versions.stream().mapToLong(Version::number).max().orElse(0));
    }
    Optional<Object> id = givenId == null ? store.newId() : Optional.of(givenId);
    id.ifPresent(made -> row.put(layout.id, made));
    store.insert(row);
    return id.isPresent()
        ? id.get()
        : valid(store.versions(values))
            .orElseThrow(
                () ->
                    new Failure(
                        "the table "
                            + layout.table.name()
                            + " does not give back the version that was added"))
            .id();
  }

  /** The key is there since the table may have an index on that alone. */
  private Map<TableColumn, @Nullable Object> only(Version version) {
    Map<TableColumn, @Nullable Object> where = columns(Role.KEY);
    where.put(layout.id, version.id());
    return where;
  }

  private Map<TableColumn, @Nullable Object> columns(Role role) {
    Map<TableColumn, @Nullable Object> columns = new LinkedHashMap<>();
    for (int slot = 0; slot < values.size(); slot++) {
      if (layout.filled.get(slot).role() == role) {
        columns.put(layout.filled.get(slot).column(), values.get(slot));
      }
    }
    return columns;
  }

  private Map<TableColumn, @Nullable Object> flags(boolean current) {
    Map<TableColumn, @Nullable Object> flags = new LinkedHashMap<>();
    for (TableColumn column : layout.current) {
      if (column.type() == Type.TEXT) {
        flags.put(column, current ? "Y" : "N");
      } else if (column.type() == Type.BOOLEAN) {
        flags.put(column, current);
      } else {
        flags.put(column, current ? 1L : 0L);
      }
    }
    return flags;
  }

  private Map<TableColumn, @Nullable Object> stamped(
      Map<TableColumn, @Nullable Object> row, List<TableColumn> stamps) {
    stamps.forEach(column -> row.put(column, Times.stored(now, column)));
    return row;
  }
}
