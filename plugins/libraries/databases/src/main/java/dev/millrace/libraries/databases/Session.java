package dev.millrace.libraries.databases;

import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;
import dev.millrace.api.run.Transaction;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * One connection to a database, with one transaction, which threads use in turns. It connects on
 * first use, and the transaction begins with the first {@link #write}. Work holds the session's
 * lock, so it must not emit, reject or wait for rows.
 *
 * <p>An SQLException that leaves a piece of work becomes a {@link Failure} without passwords, and
 * spoils the transaction. Work that can go on after an error uses {@link #attempt}.
 */
public final class Session implements Transaction, AutoCloseable {
  private static final long PATIENCE_SECONDS = 1;

  private final Database database;
  private final ReentrantLock lock = new ReentrantLock(true);
  private final SqliteFileUse file;
  private final MadeTables madeTables;
  private volatile @Nullable Connection connection;
  private volatile boolean cancelled;
  private volatile boolean shared;
  private volatile boolean appends;
  private volatile @Nullable Thread lastUser;
  private volatile @Nullable String spoiledBy;
  private final AtomicLong writes = new AtomicLong();
  private boolean writing;

  /** Makes a session that is not yet connected. Commit or abort it, then close it. */
  public Session(Database database) {
    this.database = database;
    file = new SqliteFileUse(database);
    madeTables = new MadeTables(database);
  }

  /** Returns the database. */
  public Database database() {
    return database;
  }

  /** Returns a number that changes with every write, by which a cache knows that it is stale. */
  public long writes() {
    return writes.get();
  }

  /** Runs work that changes nothing. It sees what the session has written. */
  public <T extends @Nullable Object> T read(SqlWork<T> work) {
    return locked(false, work);
  }

  /**
   * Like {@link #read}, for a user's query. It runs in the transaction, so that its rows can
   * stream, and so that a failed run takes back what a function in it changes. A query of SQLite
   * changes nothing.
   */
  public <T extends @Nullable Object> T query(SqlWork<T> work) {
    return read(
        open -> {
          if (database.file() == null) {
            begin(open);
          }
          return work.run(open);
        });
  }

  private void begin(Connection open) throws SQLException {
    if (!writing) {
      database.dialect().beginWriting(open);
      writing = true;
      if (database.dialect().kind() == Dialect.Kind.POSTGRESQL) {
        // A snapshot from before a wait for a lock would hide what its holder has committed.
        Sql.execute(open, "set transaction isolation level read committed");
      }
    }
  }

  /** Before any {@link #write}, runs work whose statements each commit by themselves. */
  public <T extends @Nullable Object> T withoutTransaction(SqlWork<T> work) {
    return locked(true, work);
  }

  /** Says, before any work but the taking of locks, that child pipelines use it too. */
  void share() {
    if (!shared) {
      takeLock();
      try {
        Connection open = connection;
        if (!shared && open != null) {
          database.dialect().share(open, () -> cancelled);
        }
        shared = true;
      } catch (SQLException e) {
        throw database.failure(e);
      } finally {
        lock.unlock();
      }
    }
  }

  void noteAppends() {
    appends = true;
  }

  @Override
  public boolean isRepeatable() {
    return !appends;
  }

  boolean isConnected() {
    return connection != null;
  }

  /** Like {@link Database#inspect}, within the transaction, which an error leaves as it was. */
  <T extends @Nullable Object> T inspect(SqlWork<T> work) {
    return read(
        open -> {
          boolean errorsSpoil = writing && database.dialect().kind() == Dialect.Kind.POSTGRESQL;
          Savepoint start = errorsSpoil ? open.setSavepoint() : null;
          try {
            return work.run(open);
          } catch (SQLException e) {
            throw database.refusal(database + ": " + database.explain(e));
          } finally {
            if (start != null) {
              open.rollback(start);
              open.releaseSavepoint(start);
            }
          }
        });
  }

  /** See {@link SharedDatabase#beside}. */
  <T extends @Nullable Object> T beside(Connection reader, SqlWork<T> work) throws SQLException {
    takeLock();
    try {
      if (writing) {
        database.dialect().readBesideTransaction(reader);
      }
      return work.run(reader);
    } finally {
      lock.unlock();
    }
  }

  /** Runs work in the transaction. */
  public <T extends @Nullable Object> T write(SqlWork<T> work) {
    return locked(
        true,
        open -> {
          Connection begun = beginOrReconnect(open);
          writes.incrementAndGet();
          return work.run(begun);
        });
  }

  /** A failed run removes the SQLite file that it made, perhaps while this one waits for it. */
  private Connection beginOrReconnect(Connection open) throws SQLException {
    try {
      begin(open);
      return open;
    } catch (SQLException e) {
      if (!file.isLost()) {
        throw e;
      }
      connection = null;
      open.close();
      return beginOrReconnect(connected(true));
    }
  }

  /** The statement that makes a table, and that table's name as a statement has it. */
  public record Definition(String create, String name) {}

  MadeTables madeTables() {
    return madeTables;
  }

  /**
   * Makes a table if the work asks for one. Where a rollback would leave it, it is made outside the
   * transaction, and {@link #abort} drops it.
   */
  public void define(SqlWork<Optional<Definition>> work) {
    madeTables.define(this, work);
  }

  /**
   * Within {@link #read} or {@link #write}, runs work so that a refused row takes back that work
   * alone.
   *
   * @return why the database refused a row, or null if the work is done
   * @throws SQLException if the error is not about a row
   */
  public @Nullable String attempt(SqlWork<?> work) throws SQLException {
    Connection open = Objects.requireNonNull(connection);
    Mark start = Mark.in(open, database.dialect().kind(), writing);
    try {
      work.run(open);
    } catch (SQLException e) {
      if (!database.dialect().blamesRow(e)) {
        throw e;
      }
      start.goBack(e);
      return database.explain(e);
    }
    start.release();
    return null;
  }

  /** Returns a transform's work, made to fail without spoiling anything if the run might go on. */
  public <T> SqlWork<T> contained(SqlWork<T> work, Context context) {
    if (!context.mayStopEarly()) {
      return work;
    }
    return open -> {
      Mark start = Mark.in(open, database.dialect().kind(), writing);
      T result;
      try {
        result = work.run(open);
      } catch (SQLException e) {
        start.goBack(e);
        throw database.failure(e);
      }
      start.release();
      return result;
    };
  }

  private void takeLock() {
    try {
      lock.lockInterruptibly();
      lastUser = Thread.currentThread();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
  }

  private <T extends @Nullable Object> T locked(boolean creating, SqlWork<T> work) {
    takeLock();
    try {
      if (spoiledBy != null) {
        throw new Failure(spoiledBy);
      }
      checkCancelled();
      Connection open = connected(creating);
      checkCancelled();
      return work.run(open);
    } catch (SQLException e) {
      Failure failure = database.failure(e);
      // Even if this thread is cancelled, since those of other pipelines may not be.
      if (writing && !cancelled) {
        spoiledBy = "the transaction has failed: " + failure.getMessage();
      }
      checkCancelled();
      throw failure;
    } finally {
      lock.unlock();
    }
  }

  private void checkCancelled() {
    if (cancelled || Thread.currentThread().isInterrupted()) {
      throw new CancellationException();
    }
  }

  private Connection connected(boolean creating) throws SQLException {
    Connection open = connection;
    if (open == null) {
      if (creating) {
        file.create();
      }
      open = database.connect(false);
      connection = open;
      file.noteOpened();
      if (shared) {
        database.dialect().share(open, () -> cancelled);
      }
    }
    return open;
  }

  /**
   * Like {@link #cancel}, if an interrupted thread does not leave the session soon. Cancelling at
   * once would fail the run's other pipelines too, and hide why this one has failed.
   */
  void cancelIfStuck() throws InterruptedException {
    while (!lock.tryLock(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
      Thread user = lastUser;
      if (cancelled || (user != null && user.isInterrupted())) {
        spoiledBy = "the transaction has ended, since another pipeline of the run was stopped";
        cancel();
        return;
      }
    }
    lock.unlock();
  }

  /** Ends the statement or lock wait of another thread, and refuses further work. */
  @Override
  public void cancel() {
    boolean first = !cancelled;
    cancelled = true;
    Connection open = connection;
    if (first && open != null) {
      database.cancel(open);
    }
  }

  @Override
  public void prepare() {
    finishWith(
        open -> {
          if (file.isLost()) {
            throw new SQLException("something else has deleted or replaced the file; run again");
          }
          database.dialect().checkDeferred(open);
          return open;
        });
  }

  @Override
  public void commit() {
    finishWith(
        open -> {
          database.dialect().commit(open);
          return open;
        });
    writing = false;
    madeTables.keep();
    file.keep();
  }

  private void finishWith(SqlWork<Connection> step) {
    if (writing) {
      locked(false, step);
    }
  }

  @Override
  public void abort() throws IOException {
    if (lock.isLocked()) {
      cancel();
    }
    close();
    file.restore();
    try {
      madeTables.drop();
    } catch (SQLException e) {
      throw database.failure(e);
    }
  }

  /** Closes the connection. What is not committed is taken back. */
  @Override
  public void close() {
    cancelled = true;
    Connection open = connection;
    connection = null;
    if (open == null) {
      return;
    }
    try (open) {
      if (writing && !open.isClosed()) {
        database.dialect().rollBack(open);
      }
    } catch (SQLException lost) {
      // A database takes back the transaction of a connection that it has lost.
      LoggerFactory.getLogger(Session.class).debug("closing: {}", database.explain(lost));
    }
  }
}
