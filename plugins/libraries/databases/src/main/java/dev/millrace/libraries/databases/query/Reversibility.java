package dev.millrace.libraries.databases.query;

import dev.millrace.libraries.databases.Dialect;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells statements that a rollback takes back from those that it does not. */
public final class Reversibility {
  private static final Set<String> CONTROLLING =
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

  /** Returns whether a statement begins or ends a transaction, or a part of one. */
  public static boolean controlsTransaction(SqlStatement statement) {
    return CONTROLLING.contains(statement.verb())
        || (statement.verb().matches("set|prepare") && COMMITTING.matcher(statement.text()).find());
  }

  /** Returns whether a statement is known to have no place in a transaction on any database. */
  public static boolean standsOutside(SqlStatement statement) {
    return OUTSIDE.contains(statement.verb());
  }

  /** Returns whether a statement commits where {@link Dialect#rollsBackDefinitions} is false. */
  public static boolean defines(SqlStatement statement) {
    boolean isTemporary =
        statement.database() == Dialect.Kind.MARIADB
            && statement.verb().matches("create|drop")
            && TEMPORARY.matcher(statement.text()).find();
    return !isTemporary && !ON_ROWS.contains(statement.verb());
  }

  /**
   * Returns whether a statement calls code that could commit. PostgreSQL lets no procedure end a
   * transaction that its caller began.
   */
  public static boolean mayCommit(SqlStatement statement) {
    return statement.verb().matches("call|exec|execute|declare")
        && statement.database() != Dialect.Kind.POSTGRESQL;
  }
}
