package dev.millrace.libraries.databases;

import dev.millrace.api.Absence;
import dev.millrace.api.DataName;
import dev.millrace.api.Planning;
import dev.millrace.api.Refusal;
import dev.millrace.api.incremental.PositionStore;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.RunScope;
import dev.millrace.libraries.databases.table.Catalog;
import dev.millrace.libraries.databases.table.TableName;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One transform's way to a database. While planning, it says what the transform will do, which the
 * other transforms on that database learn, however they spell its address. In the run, it gives the
 * session that they share, also with the pipeline's children and its parents.
 */
public final class Access {
  /** What comes before a run's first row is written, in this order. */
  public enum Phase {
    /** Tables are made. */
    CREATE,
    /** Statements that need no rows are run. */
    STATEMENTS,
    /** Tables are emptied. */
    EMPTY
  }

  /** Work that comes before a run's first row is written. */
  @FunctionalInterface
  public interface Preparation {
    /** Does it, on the thread of whichever transform is the first to need the session. */
    void run(Session session);
  }

  /** A query that must see the database as it was before the run. */
  @FunctionalInterface
  public interface EarlyRead {
    /** Waits until the whole result is on disk. Reading it waits for nothing but the database. */
    void awaitDrained() throws InterruptedException;
  }

  private final Database database;
  private final Planning planning;
  private final RunScope run;
  private final DatabaseLink link;
  private final DatabaseLocks locks;
  private final String place;
  private final ConnectionSettings settings;
  private @Nullable TablePositions positions;

  /** Starts to plan, without connecting. */
  public Access(ConnectionSettings settings, Planning planning) {
    this.database = Database.of(settings, planning);
    this.settings = settings;
    this.planning = planning;
    run = planning.runScope();
    locks = new DatabaseLocks(database, planning.locks());
    place = DatabaseAddress.of(settings.login(planning), database);
    planning.usesDatabase(place);
    link = new DatabaseLink(database, planning, locks);
  }

  Usage usage() {
    return link.usage();
  }

  /** In the run, returns whether other pipelines are part of it. */
  public boolean sharesRun() {
    return run.hasChildren();
  }

  /** Returns the database's address with no secret, as it stays when the project moves. */
  public String portableAddress() {
    return DatabaseAddress.portable(settings.login(planning), database, planning.folder());
  }

  /** Returns the database. */
  public Database database() {
    return database;
  }

  /**
   * Looks at the database as the session will find it: in a child pipeline, with what the run has
   * done so far. See {@link Database#inspect}. Calling this first saves a connection.
   */
  public <T extends @Nullable Object> T inspect(SqlWork<T> work) {
    return link.inspect(work);
  }

  /** Like {@link #inspect}, for a {@link #willQuery query}, which sees nothing of the run. */
  public <T extends @Nullable Object> T inspectCommitted(SqlWork<T> work) {
    return link.inspectCommitted(work);
  }

  /**
   * Returns whether the database is there to be inspected, for a transform with the setting {@code
   * create}.
   *
   * @throws Absence if it is a missing SQLite file that may not be made
   */
  public boolean exists(boolean create) {
    planning.inspecting();
    if (!create && !database.exists()) {
      throw database.absence(" (create: true would make it)");
    }
    SqliteFile file = database.file();
    if (create && file != null && database.exists() && !usage().database.isConnected()) {
      // An empty file may be one that another run has made, and removes if it fails.
      locks.awaitReadable(file);
      return file.path().toFile().length() > 0;
    }
    return database.exists();
  }

  /**
   * Returns whether a table that planning has found may be a failing run's, and gone by our turn.
   */
  public boolean showsUncommittedTables() {
    Dialect.Kind kind = database.dialect().kind();
    return kind == Dialect.Kind.MARIADB || kind == Dialect.Kind.OTHER;
  }

  /** While planning, returns the pipeline's one object of a class for this database. */
  public <T> T shared(Class<T> type, Supplier<T> maker) {
    return planning.shared(List.of(type, usage()), type, maker);
  }

  /** Like {@link #shared}, with one object for the outermost pipeline and all its children. */
  public <T> T sharedWithChildren(Class<T> type, Supplier<T> maker) {
    return run.shared(List.of(type, usage().database), type, maker);
  }

  /** Declares a query on a connection of its own, to be drained if {@link #mustDrain}. */
  public void willQuery(EarlyRead read) {
    usage().reads.add(read);
  }

  /**
   * Declares that the transform reads in the session.
   *
   * @throws Refusal if another transform logs in differently, so that they cannot share one
   */
  public void willLookUp() {
    joinSession();
    usage().readsAnyTable = true;
  }

  /** Like {@link #willLookUp()}, for a transform that reads only one table or view. */
  public void willLookUp(String table) {
    joinSession();
    usage().tablesRead.add(table);
    willRead(table);
  }

  private void joinSession() {
    link.session();
    usage().sessionUsers.add(this);
  }

  /**
   * Declares that the transform changes the rows of a table, which other runs must then wait for.
   */
  public void willWrite(String table) {
    planning.writesTo(DataName.table(database.toString(), table));
    willChange(table);
    SqliteFile file = database.file();
    if (file != null) {
      locks.holdFile(file);
      return;
    }
    willUse(table);
    List<String> keys = link.tableKeys(table);
    keys.forEach(key -> locks.holdTable(usage().database.session(), link.identity(), key, table));
  }

  /** Declares the table that the transform reads. */
  public void willRead(String table) {
    planning.readsFrom(DataName.table(database.toString(), table));
  }

  /** Declares the user's query that the transform reads, by its text without passwords. */
  public void willReadQuery(String shown) {
    planning.readsFrom(DataName.query(database.toString(), shown));
  }

  /**
   * Declares a table that the transform names. Its schema may be another database, or a trial's.
   */
  public void willUse(String table) {
    int dot = table.indexOf('.');
    if (dot > 0 && database.file() == null) {
      planning.usesDatabase(place + " " + table.substring(0, dot));
    }
  }

  /** Like {@link #willWrite}, for any table that is there now and has a name with one {@code *}. */
  public void willWriteAny(String pattern) {
    willWrite(pattern);
    if (database.file() == null) {
      inspect(
          connection -> {
            List<TableName> tables = Catalog.of(database.dialect(), connection).like(pattern);
            for (TableName table :
                tables.size() > DatabaseLocks.MOST_TABLES ? List.<TableName>of() : tables) {
              DatabaseLocks.tableKeys(database.dialect(), connection, table)
                  .forEach(
                      key ->
                          locks.holdTable(
                              usage().database.session(), link.identity(), key, table.toString()));
            }
            return tables;
          });
    }
  }

  /** Like {@link #willWrite}, for a transform that changes the table's columns too. */
  public void willAlter(String table) {
    willWrite(table);
    usage().mayBeLocked = true;
  }

  /**
   * Declares that the transform runs the user's statements, which may lock whole tables.
   *
   * @param shown their text without passwords
   */
  public void willRunStatements(String sql, String shown) {
    planning.writesTo(DataName.query(database.toString(), shown));
    willChange("");
    willAppend();
    usage().mayBeLocked = true;
    SqliteFile file = database.file();
    if (file != null) {
      locks.holdFile(file);
    } else {
      locks.holdStatements(usage().database.session(), link.identity(), sql);
    }
  }

  /** Declares, after {@link #willWrite}, that writing a row twice would not leave it once. */
  public void willAppend() {
    usage().database.session().noteAppends();
    loads(PositionStore.Loading.APPENDS);
  }

  /** Declares, after {@link #willWrite}, that the table loses the rows that it had. */
  public void willEmpty() {
    loads(PositionStore.Loading.REPLACES);
  }

  private void loads(PositionStore.Loading loading) {
    if (positions != null) {
      positions.loading = loading;
    }
  }

  /** Returns, only to be read, the positions that {@link #willWrite} will offer for a table. */
  public PositionStore positionsBeside(String table) {
    return new TablePositions(usage().database, database, table);
  }

  private void willChange(String table) {
    joinSession();
    positions = new TablePositions(usage().database, database, table);
    planning.offersPositionStore(positions);
    usage().written = true;
  }

  /** Declares work for the start of the run. Within a phase, it runs in the order declared. */
  public void first(Phase phase, Preparation preparation) {
    usage().preparations.computeIfAbsent(phase, absent -> new ArrayList<>()).add(preparation);
  }

  /**
   * In the run, returns whether a query that streams could wait for the writers, or they for it.
   */
  public boolean mustDrain(Context context) {
    return gate().mustDrain(context);
  }

  /** In the run, readies a query's own connection for what other pipelines may have locked. */
  public void startQuery(Connection reader) throws SQLException {
    if (run.hasChildren()) {
      database.dialect().limitLockWait(reader);
      usage().database.beside(reader, database.dialect()::holdState);
    }
  }

  /** In the run, returns whether another transform of this pipeline uses the session. */
  public boolean hasOtherUsers() {
    return usage().sessionUsers.size() > 1;
  }

  /** Returns the keys by which runs take turns at a table. The first is the table's own. */
  public List<String> keysOf(Connection connection, String table) throws SQLException {
    return DatabaseLocks.tableKeys(database.dialect(), connection, table);
  }

  /** In the run, returns whether no other transform uses the session. */
  public boolean isAlone() {
    return !run.hasChildren() && usage().sessionUsers.size() == 1;
  }

  /**
   * Returns the session, for reading. It waits for every {@link Preparation}, so that what is read
   * does not depend on which thread is first. In a preview it changes nothing.
   */
  public Session session(Context context) throws Exception {
    return gate().session(context);
  }

  /** Returns the session, once queries are drained and every {@link Preparation} has run. */
  public Session sessionToWrite(Context context) throws Exception {
    return gate().sessionToWrite(context);
  }

  private SessionGate gate() {
    return new SessionGate(usage(), database, run);
  }
}
