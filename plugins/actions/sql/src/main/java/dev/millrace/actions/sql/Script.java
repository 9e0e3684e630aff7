package dev.millrace.actions.sql;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.action.ActionContext;
import dev.millrace.api.action.ActionPlan;
import dev.millrace.api.call.Handover;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Argument;
import dev.millrace.libraries.databases.Database;
import dev.millrace.libraries.databases.Dialect;
import dev.millrace.libraries.databases.Session;
import dev.millrace.libraries.databases.SqlWork;
import dev.millrace.libraries.databases.query.OneRow;
import dev.millrace.libraries.databases.query.Reversibility;
import dev.millrace.libraries.databases.query.SqlStatement;
import java.io.Closeable;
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
final class Script implements ActionPlan.Step {
  /** How PostgreSQL and SQLite say that a statement cannot be in a transaction. */
  private static final Pattern WANTS_NO_TRANSACTION =
      Pattern.compile("cannot .*(inside|within) a transaction");

  private final Database database;
  private final List<SqlStatement> statements;
  private final SqlAction.Settings settings;

  /** A lone query needs none, and on SQLite one would lock the file. */
  private final boolean inTransaction;

  Script(Database database, List<SqlStatement> statements, SqlAction.Settings settings) {
    this.database = database;
    this.statements = statements;
    this.settings = settings;
    inTransaction =
        settings.transaction()
            && !(statements.size() == 1 && statements.get(0).verb().equals("select"));
  }

  @Override
  public void run(ActionContext context) throws Exception {
    if (!settings.create() && !database.exists()) {
      throw new Failure("there is no SQLite file " + database + " (create: true would make it)");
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
    try (Closeable undoesWhatIsNotCommitted = session::abort) {
      Map<String, Argument> values = runAll(session);
      session.prepare();
      if (inTransaction && decided.getAndSet(true)) {
        throw new CancellationException();
      }
      session.commit();
      context.handOn(new Handover(values, null));
    }
  }

  private Map<String, Argument> runAll(Session session) {
    Dialect dialect = database.dialect();
    boolean rollsBackDefinitions = session.withoutTransaction(dialect::rollsBackDefinitions);
    Map<String, Argument> values = new LinkedHashMap<>();
    int committed = 0;
    for (int at = 0; at < statements.size(); at++) {
      SqlStatement statement = statements.get(at);
      boolean givesValues = at == statements.size() - 1 && !settings.set().isEmpty();
      SqlWork<?> work = givesValues ? open -> read(statement, open, values) : statement::execute;
      boolean commits =
          !inTransaction
              || Reversibility.mayCommit(statement)
              || (!rollsBackDefinitions && Reversibility.defines(statement));
      try {
        if (inTransaction) {
          session.write(work);
        } else {
          session.withoutTransaction(work);
        }
      } catch (Failure e) {
        throw failure(at, e, commits ? at : committed);
      }
      committed = commits ? at + 1 : committed;
    }
    return values;
  }

  private Map<String, Argument> read(
      SqlStatement query, Connection connection, Map<String, Argument> values) throws SQLException {
    try (PreparedStatement prepared = query.prepare(connection)) {
      List<String> columns = settings.set().values().stream().map(Argument::text).toList();
      Map<String, String> row = OneRow.read(prepared, database.dialect(), columns);
      settings
          .set()
          .forEach(
              (name, column) ->
                  values.put(
                      name, new Argument(requireNonNull(row.get(column.text())), column.base())));
      return values;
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
