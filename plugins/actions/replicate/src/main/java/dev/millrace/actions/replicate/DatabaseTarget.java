package dev.millrace.actions.replicate;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.millrace.api.DataName;
import dev.millrace.api.Locks;
import dev.millrace.api.Refusal;
import dev.millrace.api.file.FileProblem;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.databases.Database;
import dev.millrace.libraries.databases.DatabaseLocks;
import dev.millrace.libraries.databases.Dialect;
import dev.millrace.libraries.databases.Session;
import dev.millrace.libraries.databases.table.TableName;
import java.io.Closeable;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A database that gets the tables. Each commits alone, unless a foreign key ties it to others. */
final class DatabaseTarget implements ReplicaTarget {
  /** PostgreSQL names a key and an array type itself, and two new tables may pick one name. */
  private static final Pattern NAME_RACE =
      Pattern.compile("pg_(type_typname|class_relname)_nsp_index");

  private static final int MOST_RACES = 3;

  private final Database database;
  private final ReplicateAction.Settings settings;
  private final Session holder;
  private final Map<TableCopy, TableName> names = new LinkedHashMap<>();
  private final Map<TableCopy, TableName> identities = new HashMap<>();
  private Duration lockWait = Duration.ZERO;
  private TableLinks links = new TableLinks(Map.of(), List.of());
  private boolean fromPostgres;
  private @Nullable String ownSchema;

  DatabaseTarget(Database database, ReplicateAction.Settings settings) {
    this.database = database;
    this.settings = settings;
    holder = new Session(database);
  }

  @Override
  public Dialect.Kind kind() {
    return database.dialect().kind();
  }

  @Override
  public DataName expectedName(TableCopy table) {
    return DataName.table(database.toString(), nameOf(table, settings.to().schema()).toString());
  }

  @Override
  public void place(List<TableCopy> tables, Database source, Locks locks, Workers workers) {
    workers.onCancel(holder::cancel);
    lockWait = locks.limit();
    fromPostgres = source.dialect().kind() == Dialect.Kind.POSTGRESQL;
    if (kind() == Dialect.Kind.SQLITE) {
      // It may be missing, or shut by another run, and naming asks it nothing.
      tables.forEach(table -> names.put(table, nameOf(table, null)));
      names.forEach((table, name) -> identities.put(table, SqliteTables.folded(name)));
      if (source.identity().equals(database.identity())) {
        throw new Failure("from and to are the same file, " + database + "; name another");
      }
    } else {
      boolean isSource =
          source.dialect().kind() == kind() && source.identity().equals(database.identity());
      holder.read(open -> name(tables, ready(open), isSource));
    }
    failShared();
    new DatabaseLocks(database, locks)
        .holdTables(
            holder,
            names.keySet().stream().filter(each -> each.failure == null).map(names::get).toList());
  }

  private List<TableCopy> name(List<TableCopy> tables, DatabaseTables target, boolean isSource)
      throws SQLException {
    String given = settings.to().schema();
    ownSchema = target.ownSchema();
    String schema = given != null ? given : ownSchema;
    if (schema == null) {
      throw new Failure(database + " has no schema of its own; give to a schema");
    }
    Set<TableName> read = new HashSet<>();
    for (TableCopy table : tables) {
      read.add(target.identity(table.source.name()));
    }
    for (TableCopy table : tables) {
      TableName name = nameOf(table, schema);
      names.put(table, name);
      identities.put(table, target.identity(name));
      if (isSource && read.contains(target.identity(name))) {
        throw new Failure(
            "from and to are the same database, and %s would be both read and written; name another, or another schema"
                .formatted(Failure.quote(name.toString())));
      }
      try {
        target.checkName(requireNonNull(name.schema()));
        target.checkName(name.name());
      } catch (Failure e) {
        table.fail(new Failure(e.getMessage() + "; give the table another name with as"));
      }
    }
    return tables;
  }

  /** A table from another schema keeps that, or where there are none has it in its name. */
  private TableName nameOf(TableCopy table, @Nullable String schema) {
    TableName own = table.source.name();
    String as = table.options.as();
    int dot = as == null || kind() == Dialect.Kind.SQLITE ? -1 : as.indexOf('.');
    if (as != null && dot > 0) {
      return new TableName(as.substring(0, dot), as.substring(dot + 1).replace("*", own.name()));
    } else if (table.source.isHome()) {
      return new TableName(schema, table.options.rename(own.name()));
    }
    return kind() == Dialect.Kind.POSTGRESQL && settings.to().schema() == null
        ? new TableName(own.schema(), table.options.rename(own.name()))
        : new TableName(schema, table.options.rename(own.schema() + "_" + own.name()));
  }

  private void failShared() {
    for (List<TableCopy> same :
        names.keySet().stream().collect(Collectors.groupingBy(identities::get)).values()) {
      if (same.size() > 1) {
        String all =
            same.stream().map(each -> Failure.quote(each.name())).collect(joining(" and "));
        String message = all + " would be one table in the target; give one another name with as";
        same.forEach(table -> table.fail(new Failure(message)));
      }
    }
  }

  private DatabaseTables ready(Connection open) throws SQLException {
    DatabaseTables target = DatabaseTables.of(database, open);
    long seconds = Math.min(Math.max(1, lockWait.toSeconds()), Duration.ofDays(7).toSeconds());
    if (target instanceof PostgresTables postgres) {
      postgres.standardise(fromPostgres);
      target.execute("set lock_timeout = '" + seconds + "s'");
    } else if (target instanceof MariaDbTables) {
      target.execute("set lock_wait_timeout = " + seconds);
    }
    return target;
  }

  @Override
  public Map<TableCopy, Object> places() {
    // A SQLite file has another identity once it is there.
    String identity = database.identity();
    Map<TableCopy, Object> places = new HashMap<>();
    identities.forEach((table, name) -> places.put(table, List.of(identity, name)));
    return places;
  }

  @Override
  public List<List<TableCopy>> group(List<TableCopy> tables) {
    List<DatabaseTables.Reference> references = new ArrayList<>();
    if (database.exists()) {
      try (Session session = new Session(database)) {
        session.withoutTransaction(open -> survey(ready(open), tables, references));
      }
    }
    Map<TableName, TableCopy> copies = new LinkedHashMap<>();
    tables.stream()
        .filter(table -> table.failure == null)
        .forEach(table -> copies.put(identities.get(table), table));
    links = new TableLinks(copies, references);
    return links.groups();
  }

  private DatabaseTables survey(
      DatabaseTables target, List<TableCopy> tables, List<DatabaseTables.Reference> references)
      throws SQLException {
    for (DatabaseTables.Reference each : target.references()) {
      references.add(
          new DatabaseTables.Reference(
              target.identity(each.child()), target.identity(each.parent()), each.cascades()));
    }
    Set<TableName> views = new HashSet<>();
    for (String schema : tables.stream().map(each -> nameOf(each).schema()).distinct().toList()) {
      if (target instanceof PostgresTables postgres) {
        provide(() -> postgres.provideSchema(requireNonNull(schema)));
      }
      for (DatabaseTables.Listed listed : target.list(schema)) {
        if (!listed.isTable()) {
          views.add(target.identity(listed.name()));
        } else if (target instanceof MariaDbTables maria
            && listed.name().name().matches(DatabaseTables.UNFINISHED + "[0-9a-f]{32}")) {
          provide(() -> maria.sweep(listed.name()));
        }
      }
    }
    for (TableCopy table : tables) {
      if (views.contains(identities.get(table))) {
        table.fail(
            new Failure("the target has a view of that name; give the table another with as"));
      } else if (fromPostgres && target instanceof PostgresTables postgres) {
        table.definition().columns().stream()
            .filter(column -> !column.type().members().isEmpty())
            .forEach(column -> provide(() -> postgres.provideEnum(column.type())));
      }
    }
    return target;
  }

  private interface Provision {
    void run() throws SQLException;
  }

  /** A table that cannot do without it will say so. Another run may have done it meanwhile. */
  private void provide(Provision provision) {
    try {
      provision.run();
    } catch (SQLException e) {
      LoggerFactory.getLogger(DatabaseTarget.class).warn("{}: {}", database, database.explain(e));
    }
  }

  private TableName nameOf(TableCopy table) {
    return requireNonNull(names.get(table));
  }

  @Override
  public void load(List<TableCopy> group, SourceSnapshot source, Workers workers) {
    List<TableCopy> left = new ArrayList<>(group);
    Map<TableCopy, List<String>> earlierNotes = new HashMap<>();
    group.forEach(table -> earlierNotes.put(table, List.copyOf(table.notes)));
    for (int races = 0; !left.isEmpty(); ) {
      for (TableCopy table : left) {
        table.notes.retainAll(requireNonNull(earlierNotes.get(table)));
      }
      LinkedLoad load = new LinkedLoad(left, links, settings, source);
      try {
        commit(load, left, workers);
        return;
      } catch (Failure | Refusal e) {
        Workers.checkCancelled();
        String message = String.valueOf(e.getMessage());
        if (!NAME_RACE.matcher(message).find() || ++races > MOST_RACES) {
          // The others go on without it, as far as their foreign keys let them.
          List<TableCopy> blamed = load.blamed();
          blamed.forEach(table -> table.fail(new Failure(message, e.getCause())));
          left.removeAll(blamed);
        }
      }
    }
  }

  private void commit(LinkedLoad load, List<TableCopy> tables, Workers workers) {
    Session session = new Session(database);
    Runnable stopper = session::cancel;
    boolean committed = false;
    try (Closeable undoesWhatIsNotCommitted = session::abort) {
      workers.onCancel(stopper);
      session.withoutTransaction(this::ready);
      session.write(open -> load.run(session, DatabaseTables.of(database, open), this::nameOf));
      session.prepare();
      session.commit();
      committed = true;
      tables.forEach(table -> table.written = DataName.table(database.toString(), shown(table)));
    } catch (IOException e) {
      throw new Failure(database + ": " + FileProblem.reason(e), e);
    } finally {
      workers.forget(stopper);
      if (!committed && kind() == Dialect.Kind.MARIADB) {
        clear(tables);
      }
    }
  }

  /** Returns the name that a pipeline would have for it. */
  private String shown(TableCopy table) {
    TableName name = nameOf(table);
    return Objects.equals(name.schema(), ownSchema) ? name.name() : name.toString();
  }

  private void clear(List<TableCopy> tables) {
    boolean interrupted = Thread.interrupted();
    try (Session session = new Session(database)) {
      for (TableCopy table : tables) {
        session.withoutTransaction(
            open -> {
              ready(open).clear(nameOf(table));
              return table;
            });
      }
    } catch (Failure | CancellationException e) {
      LoggerFactory.getLogger(DatabaseTarget.class).debug("the next run will clear up", e);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  @Override
  public void close() {
    holder.close();
  }
}
