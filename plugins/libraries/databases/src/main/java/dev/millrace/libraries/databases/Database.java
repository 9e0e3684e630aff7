package dev.millrace.libraries.databases;

import dev.millrace.api.Absence;
import dev.millrace.api.Locks;
import dev.millrace.api.Refusal;
import dev.millrace.api.Surroundings;
import dev.millrace.api.lineage.LineageNotes;
import dev.millrace.api.run.Failure;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A database and the login to it. It holds nothing open, and any thread may use it. */
public final class Database {
  private final Dialect dialect;
  private final String url;
  private final Properties properties = new Properties();
  private final Passwords passwords;
  private final @Nullable SqliteFile file;
  private final String setting;
  private final Duration timeout;
  private final Login login;

  /** Null if nobody need be asked before a server is reached. */
  private final @Nullable Surroundings surroundings;

  Database(Login login, String setting) {
    this(login, setting, null);
  }

  private Database(Login login, String setting, @Nullable Surroundings surroundings) {
    this.login = login;
    this.surroundings = surroundings;
    this.setting = setting;
    timeout = login.timeout();
    passwords = new Passwords(login);
    String text = login.url().text();
    if (text.startsWith("jdbc:") && !text.startsWith(SqliteFile.PREFIX)) {
      file = null;
      url = text;
      dialect = dialectOf(text);
    } else {
      file = SqliteFile.of(login.url(), setting);
      url = file.url();
      dialect = new Sqlite();
    }
    properties.putAll(dialect.defaults());
    login.properties().forEach((name, value) -> properties.put(name, value.reveal()));
    if (login.user() != null) {
      properties.put("user", login.user());
    }
    if (login.password() != null) {
      properties.put("password", login.password().reveal());
    }
  }

  /**
   * Returns the database that settings name, without connecting.
   *
   * @throws Refusal if they name none, or one that has no driver
   */
  public static Database of(ConnectionSettings settings, Surroundings surroundings) {
    Database database =
        new Database(
            settings.login(surroundings),
            settings.connection() == null ? "url" : "connection",
            surroundings);
    // No earlier action will bring a driver, so a workflow must not start without it.
    String lack = LineageNotes.of(surroundings).areTaken() ? null : lackOfDriver(database.url);
    if (lack != null) {
      database.announce();
      throw database.refusal("cannot connect to " + database + ": " + database.scrub(lack));
    }
    return database;
  }

  /** If no driver takes a JDBC address, returns that as a cause and a remedy. */
  public static @Nullable String lackOfDriver(String url) {
    try {
      if (!url.startsWith(SqliteFile.PREFIX)) {
        dialectOf(url).driver(url);
      }
      return null;
    } catch (SQLException e) {
      return String.valueOf(e.getMessage());
    }
  }

  private static Dialect dialectOf(String url) {
    if (url.startsWith("jdbc:postgresql:")) {
      return new Postgres();
    }
    if (url.startsWith("jdbc:duckdb:")) {
      return new DuckDb();
    }
    return url.startsWith("jdbc:mariadb:") || url.startsWith("jdbc:mysql:")
        ? new MariaDb()
        : new Dialect();
  }

  /** Returns what is particular to its kind. */
  public Dialect dialect() {
    return dialect;
  }

  /** Returns false for a SQLite file that is yet to be made. */
  public boolean exists() {
    return file == null || Files.exists(file.path());
  }

  /** Returns what is equal for databases with the same address and login. Never show it. */
  Object key() {
    return List.of(url, Map.copyOf(properties));
  }

  /** Returns what is equal for all the addresses of one database. A server is asked. */
  public String identity() {
    return file != null ? file.identity() : inspect(dialect::identify).database();
  }

  @Nullable SqliteFile file() {
    return file;
  }

  /** Declares the lock that the writers of a SQLite file take turns on, if this is one. */
  public void holdFile(Locks locks) {
    SqliteFile own = file();
    if (own != null) {
      locks.hold(own.path(), toString());
    }
  }

  /**
   * Opens a connection that cannot write, with auto-commit off. The caller closes it.
   *
   * @throws Failure if the database cannot be reached
   */
  public Connection connectToRead() {
    return connect(true);
  }

  /**
   * As {@link #connectToRead()}, with more options for the driver. The user's own override them.
   */
  public Connection connectToRead(Map<String, String> options) {
    return connect(true, options);
  }

  Connection connect(boolean readOnly) {
    return connect(readOnly, Map.of());
  }

  private void announce() {
    if (file == null && surroundings != null) {
      // With another driver, any option may pick the server.
      boolean isPlain = dialect.kind() != Dialect.Kind.OTHER;
      surroundings.connecting(isPlain ? toString() : DatabaseAddress.of(login, this));
    }
  }

  private Connection connect(boolean readOnly, Map<String, String> options) {
    announce();
    SqlWork<Connection> readying =
        connection -> {
          dialect.configure(connection);
          if (readOnly) {
            dialect.beginReading(connection);
          }
          return connection;
        };
    try {
      Watchdog.Opener opener = opener(options);
      if (file == null) {
        int hosts = url.replaceFirst("(?s)[?;].*", "").split(",", -1).length;
        return new Watchdog(dialect, opener, timeout, hosts).connect(readying);
      }
      Connection connection = opener.open();
      try {
        return readying.run(connection);
      } catch (SQLException | RuntimeException e) {
        connection.close();
        throw e;
      }
    } catch (CancellationException e) {
      throw e;
    } catch (SQLException | RuntimeException | LinkageError e) {
      throw new Failure("cannot connect to " + this + ": " + explain(e), passwords.scrub(e));
    }
  }

  private Watchdog.Opener opener(Map<String, String> options) throws SQLException {
    Driver driver = dialect.driver(url);
    Map<Object, Object> all = new HashMap<>(dialect.options(driver, timeout));
    all.putAll(options);
    // Some drivers would prefer these to what the address says.
    all.keySet().removeIf(name -> url.contains(name + "="));
    all.putAll(properties);
    return () -> {
      Properties given = new Properties();
      given.putAll(all);
      Connection connection = driver.connect(url, given);
      if (connection == null) {
        throw new SQLException("the driver does not take this address");
      }
      return connection;
    };
  }

  /**
   * Reads something while planning, on a connection of its own.
   *
   * @throws Absence if this is a SQLite file that is not there
   * @throws Refusal if the database cannot be reached, or the work throws an SQLException
   */
  public <T extends @Nullable Object> T inspect(SqlWork<T> work) {
    if (!exists()) {
      throw absence("");
    }
    try (Connection connection = connectToRead()) {
      T result = work.run(connection);
      dialect.rollBack(connection);
      return result;
    } catch (SQLException e) {
      throw refusal(this + ": " + explain(e));
    } catch (Failure e) {
      throw refusal(String.valueOf(e.getMessage()));
    }
  }

  Absence absence(String remedy) {
    return new Absence(setting, "there is no SQLite file " + this + remedy);
  }

  Refusal refusal(String message) {
    return new Refusal(setting, message);
  }

  /** Returns what a driver says, on one line and without passwords. */
  public String explain(Throwable thrown) {
    Throwable reason =
        Watchdog.causes(thrown).filter(Wire.Cut.class::isInstance).findFirst().orElse(thrown);
    return passwords.scrub(dialect.message(reason)).strip().replaceAll("\\s*\\R\\s*", " ");
  }

  /** Returns a text without the login's passwords. */
  public String scrub(String text) {
    return passwords.scrub(text);
  }

  /** Returns what to throw in place of a driver's exception, which may hold a password. */
  public Failure failure(Throwable thrown) {
    return new Failure(this + ": " + explain(thrown), passwords.scrub(thrown));
  }

  /** Ends what a connection is doing, from another thread. It can then only be closed. */
  public void cancel(Connection connection) {
    try {
      dialect.cancel(connection);
    } catch (SQLException e) {
      LoggerFactory.getLogger(Database.class).debug("could not cancel: {}", explain(e));
    }
  }

  /** Returns a name for messages, which holds no password. */
  @Override
  public String toString() {
    return file == null ? passwords.plainAddress() : file.path().toString();
  }
}
