package dev.millrace.actions.sql;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.action.ActionContext;
import dev.millrace.api.action.ActionPlan;
import dev.millrace.api.call.Handover;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Argument;
import dev.millrace.api.settings.Origin;
import dev.millrace.libraries.databases.Database;
import dev.millrace.libraries.databases.Dialect;
import dev.millrace.libraries.databases.Session;
import dev.millrace.libraries.databases.SqlWork;
import dev.millrace.libraries.databases.query.OneRow;
import dev.millrace.libraries.databases.query.Reversibility;
import dev.millrace.libraries.databases.query.SqlStatement;
import java.io.Closeable;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;

/** Runs an action's statements on a connection of their own. */
final class StatementRunner implements ActionPlan.Step {
  /** How PostgreSQL and SQLite say that a statement cannot be in a transaction. */
  private static final Pattern WANTS_NO_TRANSACTION =
      Pattern.compile("cannot .*(inside|within) a transaction");

  private final Database database;
  private final List<SqlStatement> statements;
  private final SqlAction.Settings settings;

  /** On SQLite a lone query changes nothing, and a transaction would lock the file. */
  private final boolean inTransaction;

  StatementRunner(Database database, List<SqlStatement> statements, SqlAction.Settings settings) {
    this.database = database;
    this.statements = statements;
    this.settings = settings;
    inTransaction =
        settings.transaction()
            && !(database.dialect().kind() == Dialect.Kind.SQLITE
                && statements.size() == 1
                && statements.get(0).verb().equals("select"));
  }

  @Override
  public void run(ActionContext context) throws Exception {
    if (database.dialect().kind() != Dialect.Kind.SQLITE
        || statements.stream().allMatch(each -> each.verb().equals("select"))) {
      runInTurn(context);
      return;
    }
    // SQLite's own wait for its one writer is short, and a load in a parallel branch may be long.
    try (Closeable unused = context.hold(database::holdFile)) {
      runInTurn(context);
    }
  }

  private void runInTurn(ActionContext context) throws Exception {
    if (!settings.create() && !database.exists()) {
      throw new Failure("there is no SQLite file " + database + " (create: true would make it)");
    }
    CommittedStatements progress =
        context.acrossAttempts(CommittedStatements.class, CommittedStatements::new);
    List<Integer> toRun = progress.begin(statements, inTransaction, database);
    if (progress.done() > 0) {
      context.log("going on after statement " + progress.done() + ", which is committed");
    }
    Session session = new Session(database);
    // A commit that was cut off could have happened or not, so one that has begun is let finish.
    AtomicBoolean decided = new AtomicBoolean();
    context.onCancel(
        () -> {
          if (!decided.getAndSet(true)) {
            session.cancel();
          }
        });
    StatementRecords records = new StatementRecords(database, statements);
    int doneBefore = progress.done();
    boolean committed = false;
    try (Closeable undoesWhatIsNotCommitted = session::abort) {
      Connection connection = session.withoutTransaction(open -> open);
      Map<String, Argument> values = runAll(toRun, session, progress, records);
      session.prepare();
      if (inTransaction && decided.getAndSet(true)) {
        throw new CancellationException();
      }
      progress.commit(session::commit, connection);
      committed = true;
      context.handOn(new Handover(values, null));
    } catch (Failure e) {
      progress.failed(e);
      throw e;
    } finally {
      records.report(doneBefore, committed ? statements.size() : progress.done(), context);
    }
  }

  private Map<String, Argument> runAll(
      List<Integer> toRun,
      Session session,
      CommittedStatements progress,
      StatementRecords records) {
    Dialect dialect = database.dialect();
    boolean rollsBackDefinitions = session.withoutTransaction(dialect::rollsBackDefinitions);
    Map<String, Argument> values = new LinkedHashMap<>();
    int committed = progress.done();
    for (int at : toRun) {
      SqlStatement statement = statements.get(at);
      boolean givesValues =
          at == statements.size() - 1 && (settings.count() != null || !settings.set().isEmpty());
      SqlWork<?> work =
          givesValues
              ? open -> records.gave(at, read(statement, open, values))
              : open -> records.execute(at, open);
      SqlWork<?> noted =
          open -> {
            progress.run(at, work, open, rollsBackDefinitions);
            return at;
          };
      boolean commits =
          !inTransaction
              || Reversibility.mayCommit(statement)
              || (!rollsBackDefinitions && Reversibility.defines(statement));
      try {
        if (inTransaction) {
          session.write(noted);
        } else {
          session.withoutTransaction(noted);
        }
      } catch (Failure e) {
        throw failure(at, e, commits ? Math.max(at, committed) : committed);
      }
      committed = commits ? Math.max(at + 1, committed) : committed;
    }
    return values;
  }

  /** Adds the values that a query gives, and returns the number of its rows. */
  private long read(SqlStatement query, Connection connection, Map<String, Argument> values)
      throws SQLException {
    try (PreparedStatement prepared = query.prepare(connection)) {
      if (settings.count() != null) {
        long rows = SqlStatement.rowsGiven(prepared);
        if (rows < 0) {
          throw new Failure("it is no query, so it gives no rows to count");
        }
        values.put(settings.count(), new Argument(String.valueOf(rows), Path.of("")));
        return rows;
      }
      List<String> columns = settings.set().values().stream().map(Argument::text).toList();
      Map<String, String> row = OneRow.read(prepared, database.dialect(), columns);
      settings
          .set()
          .forEach(
              (name, column) -> {
                String text = requireNonNull(row.get(column.text()));
                values.put(
                    name, new Argument(text, column.base()).from(Origin.ofData(text, false)));
              });
      return 1;
    } catch (Failure unfit) {
      throw new Failure(database + ": " + unfit.getMessage());
    }
  }

  /** Names the statement, and says how many from the start may have been committed. */
  private Failure failure(int at, Failure cause, int committed) {
    String shown = statements.get(at).shown(database);
    StringBuilder message =
        new StringBuilder(
            statements.size() == 1
                ? "the statement " + shown
                : "statement %s of %s, %s,".formatted(at + 1, statements.size(), shown));
    message.append(" failed on ").append(cause.getMessage());
    if (inTransaction && WANTS_NO_TRANSACTION.matcher(String.valueOf(cause.getMessage())).find()) {
      message.append("; set transaction: false");
    }
    if (committed > 0) {
      message
          .append(committed == 1 ? "; statement 1" : "; statements 1 to " + committed)
          .append(" may have been committed")
          .append(inTransaction ? ", since this database commits at a definition or a call" : "");
    }
    return new Failure(message.toString(), cause.getCause());
  }
}
