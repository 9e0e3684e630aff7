package dev.millrace.transforms.sql;

import dev.millrace.api.Refusal;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.databases.Dialect;
import dev.millrace.libraries.databases.query.SqlStatement;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells statements that a failed run can take back from those that it cannot. */
final class Reversibility {
  private static final Set<String> ENDING =
      Set.of("begin", "start", "commit", "end", "rollback", "abort", "savepoint", "release", "xa");
  private static final Set<String> OUTSIDE = Set.of("vacuum", "attach", "detach", "use");
  private static final Set<String> ON_ROWS =
      Set.of(
          "insert", "update", "delete", "replace", "merge", "select", "with", "do", "set", "call");
  private static final Pattern COMMITTING =
      Pattern.compile("(?is)\\b(autocommit|prepare\\s+transaction|set\\s+(password|statement))\\b");
  private static final Pattern TEMPORARY =
      Pattern.compile("(?i)\\b(create(\\s+or\\s+replace)?|drop)\\s+temporary\\s+table\\b");

  private Reversibility() {}

  static void check(SqlStatement statement, Dialect.Kind kind, boolean rollsBackDefinitions) {
    String verb = statement.verb();
    String shown = Failure.quote(statement.text().strip());
    if (ENDING.contains(verb)
        || (verb.matches("set|prepare") && COMMITTING.matcher(statement.text()).find())) {
      throw new Refusal(
          "sql", "leave out " + shown + ": the run has one transaction, and commits it at its end");
    }
    boolean isTemporary =
        kind == Dialect.Kind.MARIADB
            && verb.matches("create|drop")
            && TEMPORARY.matcher(statement.text()).find();
    if (OUTSIDE.contains(verb)
        || !(rollsBackDefinitions || isTemporary || ON_ROWS.contains(verb))) {
      throw new Refusal(
          "sql",
          "this database cannot run %s within a transaction, so a failed run could not take it back; run it outside the pipeline"
              .formatted(shown));
    }
  }

  /** PostgreSQL lets no procedure end a transaction that its caller began. */
  static boolean mayCommit(SqlStatement statement, Dialect.Kind kind) {
    return statement.verb().matches("call|exec|execute|declare") && kind != Dialect.Kind.POSTGRESQL;
  }
}
