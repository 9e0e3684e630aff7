package dev.millrace.libraries.databases;

import dev.millrace.api.Planning;
import dev.millrace.api.Refusal;
import dev.millrace.api.run.Context;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One transform's way to a database. While planning, it says what the transform will do, which the
 * other transforms on that database learn, however they spell its address. In the run, it gives the
 * session that they share.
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
    /**
     * Reads the whole result to disk and closes its connection, unless that is done already. It
     * waits for nothing but the database. The context may be another transform's.
     */
    void drain(Context context) throws Exception;
  }

  private record SessionKey(Usage usage) {}

  private record WritingKey(Usage usage) {}

  private final Database database;
  private final Planning planning;
  private @Nullable Usage usage;
  private String login = "";

  /** Starts to plan, without connecting. */
  public Access(ConnectionSettings settings, Planning planning) {
    this.database = Database.of(settings, planning);
    this.planning = planning;
    SqliteFile file = database.file();
    if (file != null) {
      join(new Dialect.Identity(file.identity(), file.options()));
    }
  }

  private void join(Dialect.Identity identity) {
    usage = shared(identity.database(), Usage.class, Usage::new);
    login = identity.login();
  }

  private <T> T shared(Object key, Class<T> type, Supplier<T> maker) {
    return planning.shared(List.of(type, key), type, maker);
  }

  private Usage usage() {
    if (usage == null) {
      inspect(connection -> connection);
    }
    return Objects.requireNonNull(usage);
  }

  /** Returns the database. */
  public Database database() {
    return database;
  }

  /** See {@link Database#inspect}. Calling this before any other method saves a connection. */
  public <T extends @Nullable Object> T inspect(SqlWork<T> work) {
    return database.inspect(
        connection -> {
          if (usage == null) {
            join(database.dialect().identify(connection));
          }
          return work.run(connection);
        });
  }

  /**
   * Returns whether the database is there to be inspected, for a transform with the setting {@code
   * create}.
   *
   * @throws Absence if it is a missing SQLite file that may not be made
   */
  public boolean exists(boolean create) {
    if (!create && !database.exists()) {
      throw database.absence(" (create: true would make it)");
    }
    return database.exists();
  }

  /** While planning, returns the pipeline's one object of a class for this database. */
  public <T> T shared(Class<T> type, Supplier<T> maker) {
    return shared(usage(), type, maker);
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
    Usage all = usage();
    if (all.login != null && !all.login.equals(login)) {
      throw database.refusal(
          "another transform reaches "
              + database
              + " with another user, schema or options; they share one transaction, so give them"
              + " the same connection");
    }
    all.login = login;
    all.sessionUsers.add(this);
  }

  /** Declares that the transform changes rows. */
  public void willWrite() {
    willLookUp();
    usage().written = true;
  }

  /** Declares that the transform runs the user's statements, which may lock whole tables. */
  public void willRunStatements() {
    willWrite();
    usage().mayBeLocked = true;
  }

  /** Declares work for the start of the run. Within a phase, it runs in the order declared. */
  public void first(Phase phase, Preparation preparation) {
    usage().preparations.computeIfAbsent(phase, absent -> new ArrayList<>()).add(preparation);
  }

  /**
   * In the run, returns whether a query that streams could wait for the writers, or they for it.
   */
  public boolean mustDrain() {
    Usage all = usage();
    return all.mayBeLocked || (all.written && database.dialect().writersBlockReaders());
  }

  /** In the run, returns whether no other transform uses the session. */
  public boolean isAlone() {
    return usage().sessionUsers.size() == 1;
  }

  /**
   * Returns the session, for reading. It waits for every {@link Preparation}, so that what is read
   * does not depend on which thread is first. In a preview it changes nothing.
   */
  public Session session(Context context) throws Exception {
    return context.isDryRun() || usage().preparations.isEmpty()
        ? bareSession(context)
        : sessionToWrite(context);
  }

  /** Returns the session, once queries are drained and every {@link Preparation} has run. */
  public Session sessionToWrite(Context context) throws Exception {
    Session session = bareSession(context);
    context.shared(new WritingKey(usage()), Usage.class, () -> prepare(session, context));
    return session;
  }

  private Session bareSession(Context context) throws Exception {
    Session session =
        context.shared(new SessionKey(usage()), Session.class, () -> new Session(database));
    context.onCancel(session::cancel);
    return session;
  }

  private Usage prepare(Session session, Context context) throws Exception {
    if (mustDrain()) {
      for (EarlyRead read : usage().reads) {
        read.drain(context);
      }
    }
    usage().preparations.values().forEach(phase -> phase.forEach(each -> each.run(session)));
    return usage();
  }
}
