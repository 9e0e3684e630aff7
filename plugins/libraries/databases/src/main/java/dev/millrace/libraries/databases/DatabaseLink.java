package dev.millrace.libraries.databases;

import dev.millrace.api.Planning;
import dev.millrace.api.run.RunScope;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds out which database an address reaches, as late as it can, and looks at it while planning.
 */
final class DatabaseLink {
  /** Remembers what an address reaches, so that each child need not connect to find out. */
  private static final class Address {
    volatile Dialect.@Nullable Identity identity;
    final Map<String, List<String>> tableKeys = new ConcurrentHashMap<>();
  }

  private final Database database;
  private final Planning planning;
  private final RunScope run;
  private final Address address;
  private final DatabaseLocks locks;
  private @Nullable Usage usage;
  private String login = "";

  DatabaseLink(Database database, Planning planning, DatabaseLocks locks) {
    this.database = database;
    this.planning = planning;
    this.locks = locks;
    run = planning.runScope();
    address = run.shared(List.of(Address.class, database.key()), Address.class, Address::new);
    SqliteFile file = database.file();
    Dialect.Identity known = address.identity;
    if (file != null) {
      // The file's identity changes when the run makes it, and its path does not.
      SharedDatabase same = sharedDatabase(file.identity(), SharedDatabase::new);
      join(sharedDatabase(file.path(), () -> same), file.options());
    } else if (known != null) {
      join(known);
    }
  }

  private void join(Dialect.Identity identity) {
    address.identity = identity;
    join(sharedDatabase(identity.database(), SharedDatabase::new), identity.login());
  }

  private void join(SharedDatabase shared, String ownLogin) {
    Usage all = planning.shared(shared, Usage.class, () -> new Usage(shared));
    usage = all;
    login = ownLogin;
    if (!all.goesBeforeChildren) {
      all.goesBeforeChildren = true;
      Once<Usage> once = new Once<>();
      run.beforeChildren(
          context -> once.get(() -> new SessionGate(all, database, run).goBeforeChildren(context)));
    }
  }

  private SharedDatabase sharedDatabase(Object identity, Supplier<SharedDatabase> maker) {
    return run.shared(List.of(SharedDatabase.class, identity), SharedDatabase.class, maker);
  }

  Usage usage() {
    if (usage == null) {
      inspect(connection -> connection);
    }
    return Objects.requireNonNull(usage);
  }

  Session session() {
    return usage().database.session(database, login);
  }

  String identity() {
    return Objects.requireNonNull(address.identity).database();
  }

  /** Returns the keys by which runs take turns at a table. */
  List<String> tableKeys(String table) {
    List<String> keys = address.tableKeys.get(table);
    if (keys == null) {
      keys = inspect(connection -> DatabaseLocks.tableKeys(database.dialect(), connection, table));
      address.tableKeys.put(table, keys);
    }
    return keys;
  }

  <T extends @Nullable Object> T inspect(SqlWork<T> work) {
    planning.inspecting();
    if (usage != null && usage.database.isConnected()) {
      return inspectInSession(work);
    }
    return connected(
        connection ->
            usage().database.isConnected() ? inspectInSession(work) : work.run(connection));
  }

  <T extends @Nullable Object> T inspectCommitted(SqlWork<T> work) {
    planning.inspecting();
    return connected(connection -> usage().database.beside(connection, work));
  }

  private <T extends @Nullable Object> T inspectInSession(SqlWork<T> work) {
    return session().inspect(work);
  }

  private <T extends @Nullable Object> T connected(SqlWork<T> work) {
    SqliteFile file = database.file();
    if (file != null && database.exists() && !usage().database.isConnected()) {
      locks.awaitReadable(file);
    }
    return database.inspect(
        connection -> {
          if (usage == null) {
            join(database.dialect().identify(connection));
          }
          return work.run(connection);
        });
  }
}
