package dev.millrace.actions.sql;

import dev.millrace.libraries.databases.Dialect;
import dev.millrace.libraries.databases.query.Reversibility;
import dev.millrace.libraries.databases.query.SqlStatement;
import java.util.regex.Pattern;

/** What a statement does to the transaction. */
enum Effect {
  /** Is all or nothing, and part of the transaction if there is one. */
  PLAIN,
  BEGINS,
  /** Commits or rolls back. */
  ENDS,
  /** Commits what came before it, and then itself. */
  DEFINES,
  /** May commit, and may keep a part of its work if it fails. */
  UNKNOWN,
  /** Changes when later statements commit, in a way that is not followed. */
  TAKES_OVER;

  private static final Pattern TAKING_OVER =
      Pattern.compile(
          "(?is)xa\\b|prepare\\s+transaction|set\\b.*\\b(autocommit|completion_type)\\b"
              + "|(commit|end|rollback|abort)\\b.*\\b(chain|prepared)\\b");
  private static final Pattern RUNNING_CODE =
      Pattern.compile(
          "(?i)(call|do|exec|execute|declare|if|case|for|while|loop|repeat|begin\\s+not"
              + "|set\\s+statement)\\b");
  private static final Pattern KEEPING_A_PART =
      Pattern.compile("(?i)\\b((insert|update)\\s+or\\s+fail|index\\s+concurrently)\\b");
  private static final Pattern DEFINING =
      Pattern.compile("(?i)(create|alter|drop(?!\\s+prepare)|truncate|rename|grant|revoke)\\b");
  private static final Pattern TO_SAVEPOINT = Pattern.compile("(?i)\\bto\\b");

  /**
   * Returns a statement's effect.
   *
   * @param open whether it runs in a transaction
   */
  static Effect of(SqlStatement statement, boolean open, boolean rollsBackDefinitions) {
    String text = statement.text();
    String verb = statement.verb();
    if (TAKING_OVER.matcher(text).lookingAt() || (verb.equals("savepoint") && !open)) {
      return TAKES_OVER;
    }
    if (runsCode(statement)) {
      return open && statement.database() == Dialect.Kind.POSTGRESQL ? PLAIN : UNKNOWN;
    }
    if (verb.matches("begin|start")) {
      return open ? UNKNOWN : BEGINS;
    }
    if (verb.matches("commit|end|rollback|abort")) {
      return TO_SAVEPOINT.matcher(text).find() ? PLAIN : ENDS;
    }
    if (!rollsBackDefinitions
        && Reversibility.defines(statement)
        && !verb.matches("show|explain|describe|use|savepoint|release")) {
      boolean known =
          statement.database() == Dialect.Kind.MARIADB && DEFINING.matcher(text).lookingAt();
      return known ? DEFINES : UNKNOWN;
    }
    return !open && KEEPING_A_PART.matcher(text).find() ? UNKNOWN : PLAIN;
  }

  /** Returns whether a statement runs others, which cannot be seen from here. */
  static boolean runsCode(SqlStatement statement) {
    return RUNNING_CODE.matcher(statement.text()).lookingAt();
  }
}
