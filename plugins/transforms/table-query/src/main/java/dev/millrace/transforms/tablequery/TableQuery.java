package dev.millrace.transforms.tablequery;

import dev.millrace.api.Input;
import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Refusal;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Field;
import dev.millrace.api.lineage.LineageNotes;
import dev.millrace.api.settings.Code;
import dev.millrace.api.settings.CodeLanguage;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Inline;
import dev.millrace.libraries.databases.Access;
import dev.millrace.libraries.databases.ConnectionSettings;
import dev.millrace.libraries.databases.Dialect;
import dev.millrace.libraries.databases.query.BoundFields;
import dev.millrace.libraries.databases.query.Padding;
import dev.millrace.libraries.databases.query.ResultColumn;
import dev.millrace.libraries.databases.query.ResultField;
import dev.millrace.libraries.databases.query.ResultFields;
import dev.millrace.libraries.databases.query.Reversibility;
import dev.millrace.libraries.databases.query.SqlStatement;
import dev.millrace.libraries.formats.FieldType;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Settles the query and its fields. It has one copy, since a query may draw from a sequence. */
@TransformType("table-query")
@Doc(
    "Runs a query for each row, and gives that row once for each row of the result, with its columns added. It sees what the run has written so far. To match on equal keys, `table-lookup` is faster.")
public final class TableQuery implements Transform<TableQuery.Settings> {
  private static final Pattern RETURNING =
      Pattern.compile("(?is).*\\b(insert|update|delete|merge)\\b.*\\breturning\\b.*");

  public record Settings(
      @Inline ConnectionSettings database,
      @Doc("One query. `:NAME` in it binds a field, or else a parameter.") @CodeLanguage("sql")
          Code sql,
      @Default("keep")
          @Doc(
              "What happens to a row for which the query finds nothing: `keep` gives it with nulls, `drop` leaves it out, and `error` fails it.")
          Unmatched unmatched,
      @Doc("The most rows to take from each result.") @Nullable Integer limit,
      @Default("false") @Doc("Fails a row for which the query finds more than one.") boolean single,
      @Default("{}")
          @Doc("Types for some of the columns, as `{name: type}`. The others keep the database's.")
          Map<String, FieldType> fields,
      @Default("false")
          @Doc(
              "Calls a column `id` `id_1`, and so on, if its name is taken. Otherwise the query is refused.")
          boolean numberDuplicates) {
    public Settings {
      if (limit != null && limit < 1) {
        throw new Refusal("limit", "limit must be at least 1");
      }
      if (limit != null && single) {
        throw new Refusal("limit", "give limit or single, not both");
      }
    }
  }

  public enum Unmatched {
    KEEP,
    DROP,
    ERROR
  }

  @Override
  public Plan plan(Settings settings, Planning planning) {
    Input input = planning.input();
    List<String> names = input.fields().stream().map(Field::name).toList();
    Access access = new Access(settings.database(), planning);
    Dialect dialect = access.database().dialect();
    List<SqlStatement> statements =
        SqlStatement.parse(settings.sql(), dialect.kind(), new LinkedHashSet<>(names));
    if (statements.size() > 1) {
      throw new Refusal("sql", "sql holds " + statements.size() + " statements; give one query");
    }
    SqlStatement given = statements.get(0);
    if (Reversibility.mayCommit(given) || RETURNING.matcher(given.text()).matches()) {
      throw notAQuery();
    }
    LineageNotes notes = LineageNotes.of(planning);
    notes.hides("runs SQL", given.fields());
    notes.decidesRows(input, given.fields());
    BoundFields bound = new BoundFields(statements, input, dialect);
    Querying.Query planned =
        access.inspect(
            connection -> {
              SqlStatement query = given.fitted(connection);
              Padding.Preparer preparer =
                  text -> {
                    PreparedStatement prepared = connection.prepareStatement(text);
                    bound.bindNulls(query, prepared);
                    return prepared;
                  };
              try (PreparedStatement prepared = preparer.prepare(query.text())) {
                List<ResultColumn> columns = ResultColumn.of(prepared, dialect);
                if (settings.numberDuplicates()) {
                  columns = ResultColumn.numbered(columns, names);
                }
                check(
                    columns.stream().map(ResultColumn::name).toList(),
                    names,
                    settings.fields().keySet());
                List<ResultField> found = ResultFields.of(prepared, columns, settings.fields());
                // The first fetch holds so few rows whole.
                boolean few = settings.single() || Objects.equals(settings.limit(), 1);
                Padding padding = few ? Padding.NONE : Padding.of(query.text(), dialect, preparer);
                return new Querying.Query(query, found, padding, bound, settings);
              } catch (SQLException e) {
                if (bound.advice().isEmpty()) {
                  throw e;
                }
                throw new SQLException(
                    access.database().explain(e) + bound.advice(), e.getSQLState(), e);
              }
            });
    access.willLookUp();
    access.willReadQuery(given.withoutPasswords(access.database()));
    planned.fields().forEach(field -> planning.output().add(field.field()));
    Plan plan =
        Plan.of(
                context -> {
                  Querying querying = new Querying(planned, access.session(context), context);
                  for (Batch batch = context.next(input);
                      batch != null;
                      batch = context.next(input)) {
                    querying.process(batch);
                  }
                })
            .keepingOrder()
            .usingOnly(given.fields());
    // No filter passes, since the numbers that later rows draw from a sequence would change.
    return settings.unmatched() == Unmatched.DROP ? plan : plan.passingLimits(input);
  }

  private static void check(List<String> columns, List<String> fields, Set<String> typed) {
    if (columns.isEmpty()) {
      throw notAQuery();
    }
    Set<String> taken = new HashSet<>(fields);
    for (String name : columns) {
      if (!taken.add(name)) {
        throw new Refusal(
            "sql",
            "there is already a field \"%s\"; give the column another name, as in: select ... as other"
                .formatted(name));
      }
    }
    for (String name : typed) {
      if (!columns.contains(name)) {
        throw new Refusal(
            name, "there is no column \"%s\"; %s".formatted(name, Refusal.suggest(name, columns)));
      }
    }
  }

  private static Refusal notAQuery() {
    return new Refusal(
        "sql", "this is no query, and table-query only reads; run it with the transform sql");
  }
}
