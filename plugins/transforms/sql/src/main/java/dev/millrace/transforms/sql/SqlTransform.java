package dev.millrace.transforms.sql;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Input;
import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Refusal;
import dev.millrace.api.TransformType;
import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.incremental.PositionHost;
import dev.millrace.api.incremental.PositionStore;
import dev.millrace.api.lineage.LineageNotes;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;
import dev.millrace.api.run.Sink;
import dev.millrace.api.settings.Code;
import dev.millrace.api.settings.CodeLanguage;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Inline;
import dev.millrace.libraries.databases.Access;
import dev.millrace.libraries.databases.ConnectionSettings;
import dev.millrace.libraries.databases.Database;
import dev.millrace.libraries.databases.Dialect;
import dev.millrace.libraries.databases.Session;
import dev.millrace.libraries.databases.query.Reversibility;
import dev.millrace.libraries.databases.query.SqlStatement;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** With an input it is a sink, whose one writer keeps the statements in order. */
@TransformType("sql")
@Doc(
    "Runs SQL statements, once or for each row, in the run's transaction on a database. It passes"
        + " its rows on, and never runs in a preview.")
public final class SqlTransform implements PositionHost<SqlTransform.Settings> {
  /** How often the statements run. */
  public enum Run {
    ONCE,
    EACH_ROW
  }

  public record Settings(
      @Inline ConnectionSettings database,
      @Doc(
              "One statement, or several with semicolons between them. :NAME binds a field or a"
                  + " parameter.")
          @CodeLanguage("sql")
          Code sql,
      @Doc(
              "each-row, which is the default if the statements use a field, or once. once is after"
                  + " the last row of from; without from, it is before the run writes any row to"
                  + " the database.")
          @Nullable Run run,
      @Default("false") @Doc("Makes the SQLite file if it is not there.") boolean create,
      @Default("{}")
          @Doc(
              "Integer fields to add, as `{field: figure}`: how many rows were `inserted`, `updated`, `deleted` or `read`, or the `key` that the database made for an inserted row. Without from, it gives one row of them.")
          Map<String, Figure> report,
      @Default("true")
          @Doc(
              "Whether a `delete` with no `where` may delete or change the rows of other tables, through foreign keys. If not, it fails.")
          boolean cascade) {}

  /** What can be told of statements that have run. */
  public enum Figure {
    INSERTED,
    UPDATED,
    DELETED,
    READ,
    KEY
  }

  @Override
  public PositionStore positionStore(Settings settings, Planning planning) {
    return new Access(settings.database(), planning).positionsBeside("");
  }

  @Override
  public Plan plan(Settings settings, Planning planning) {
    Input input = planning.hasInput() || settings.run() == Run.EACH_ROW ? planning.input() : null;
    boolean reports = !settings.report().isEmpty();
    if (input != null && !reports) {
      planning.willOnlyWrite();
    }
    if (input != null && reports && settings.run() == Run.ONCE) {
      throw new Refusal(
          "report", "the rows have passed before run: once runs; leave out report, or from");
    }
    List<Field> given = new ArrayList<>(input == null ? List.of() : input.fields());
    for (String name : settings.report().keySet()) {
      Field field = new Field(name, Type.INTEGER);
      planning.output().add(field);
      given.add(field);
    }
    planning.expect(given);
    List<Figure> figures = List.copyOf(settings.report().values());
    String keyField =
        settings.report().keySet().stream()
            .filter(field -> settings.report().get(field) == Figure.KEY)
            .findFirst()
            .orElse(null);
    Access access = new Access(settings.database(), planning);
    Dialect dialect = access.database().dialect();
    Set<String> fields = new LinkedHashSet<>();
    if (input != null && settings.run() != Run.ONCE) {
      input.fields().forEach(field -> fields.add(field.name()));
    }
    List<SqlStatement> statements = SqlStatement.parse(settings.sql(), dialect.kind(), fields);
    List<String> bound = statements.stream().flatMap(each -> each.fields().stream()).toList();
    LineageNotes notes = LineageNotes.of(planning);
    notes.hides("runs SQL", bound);
    notes.mayChange(access.database().toString());
    settings.report().keySet().forEach(notes::makes);
    checkReversible(statements, access.database(), dialect.kind() != Dialect.Kind.MARIADB);
    if (access.exists(settings.create()) && !access.inspect(dialect::rollsBackDefinitions)) {
      checkReversible(statements, access.database(), false);
    }
    access.willRunStatements(
        settings.sql().source(),
        String.join(
            "; ",
            statements.stream().map(each -> each.withoutPasswords(access.database())).toList()));
    CascadeCheck cascades = new CascadeCheck(dialect, settings.cascade());
    Plan plan;
    if (input == null) {
      AtomicReference<StatementFigures> done = new AtomicReference<>(new StatementFigures(figures));
      access.first(
          Access.Phase.STATEMENTS,
          session -> done.set(runOnce(statements, session, figures, keyField, cascades)));
      plan =
          Plan.of(
                  context -> {
                    start(access, context);
                    requireNonNull(done.get()).outcomes.reportTo(context);
                    if (reports) {
                      context.emit(
                          Batch.of(
                              1,
                              StatementFigures.columns(
                                  List.of(requireNonNull(done.get())), figures)));
                    }
                  })
              .writing();
    } else if (reports) {
      plan =
          Plan.of(new RowStatements(statements, input, access, figures, keyField, cascades))
              .keepingOrder()
              .writing();
    } else if (settings.run() == Run.EACH_ROW || usesFields(statements)) {
      plan = Plan.sink(new RowStatements(statements, input, access, figures, keyField, cascades));
    } else {
      plan = Plan.sink(new AfterLastRow(statements, access, cascades));
    }
    plan = plan.usingOnly(bound);
    return statements.stream().anyMatch(Reversibility::mayCommit)
        ? plan.withSideEffect("calls a procedure, which can commit on its own")
        : plan;
  }

  private static void checkReversible(
      List<SqlStatement> statements, Database database, boolean rollsBackDefinitions) {
    for (SqlStatement statement : statements) {
      if (Reversibility.controlsTransaction(statement)) {
        throw new Refusal(
            "sql",
            "leave out %s: the run has one transaction, and commits it at its end"
                .formatted(statement.shown(database)));
      }
      if (Reversibility.standsOutside(statement)
          || (!rollsBackDefinitions && Reversibility.defines(statement))) {
        throw new Refusal(
            "sql",
            "this database cannot run %s within a transaction, so a failed run could not take it back; run it in a workflow, with the action sql"
                .formatted(statement.shown(database)));
      }
    }
  }

  /** The statements are among the preparations, which another transform may have run already. */
  private static void start(Access access, Context context) throws Exception {
    if (!context.isDryRun()) {
      access.sessionToWrite(context);
    }
  }

  private static boolean usesFields(List<SqlStatement> statements) {
    return statements.stream()
        .flatMap(each -> each.slots().stream())
        .anyMatch(SqlStatement.Slot::isField);
  }

  private static StatementFigures runOnce(
      List<SqlStatement> statements,
      Session session,
      List<Figure> figures,
      @Nullable String keyField,
      CascadeCheck cascades) {
    StatementFigures report = new StatementFigures(figures);
    for (SqlStatement statement : statements) {
      try {
        session.write(
            connection -> {
              cascades.before(statement, connection);
              try (Prepared prepared = Prepared.of(statement, connection, keyField)) {
                prepared.statement().bindParameters(prepared.jdbc());
                report.run(prepared);
                return report;
              }
            });
      } catch (Failure e) {
        String text = statement.shown(session.database());
        throw new Failure("the statement " + text + " failed on " + e.getMessage(), e.getCause());
      }
    }
    return report;
  }

  private record AfterLastRow(List<SqlStatement> statements, Access access, CascadeCheck cascades)
      implements Sink<Batch> {
    @Override
    public Encoder<Batch> encoder(Context context) {
      return batch -> batch;
    }

    @Override
    public Writer<Batch> writer(Context context) throws Exception {
      Session session = access.sessionToWrite(context);
      return new Writer<>() {
        @Override
        public void write(Batch passing) {}

        @Override
        public void finish() {
          runOnce(statements, session, List.of(), null, cascades).outcomes.reportTo(context);
        }
      };
    }
  }
}
