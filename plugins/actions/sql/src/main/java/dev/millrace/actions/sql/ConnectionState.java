package dev.millrace.actions.sql;

import dev.millrace.libraries.databases.query.SqlStatement;
import java.util.regex.Pattern;

/**
 * Tells what a statement keeps in its connection, which a retry does not have. It goes by words,
 * and errs towards finding something.
 */
final class ConnectionState {
  private static final Pattern SETTING =
      Pattern.compile("(?i)(set(?!\\s+(statement|password)\\b)|reset|pragma|use|attach|detach)\\b");
  private static final Pattern VARYING =
      Pattern.compile(
          "(?i)\\(|@@(\\w+\\.)?(identity|timestamp)|^set\\s+transaction"
              + "|\\b(current_\\w+|utc_\\w+|localtime\\w*|nextval|value\\s+for|last_insert_id)\\b");
  private static final Pattern IN_MEMORY = Pattern.compile("(?i)memory|''|\\?");
  private static final Pattern HELD =
      Pattern.compile(
          "(?i)^(prepare|lock|listen|load\\s+'|discard|handler)|\\binto\\s+@|:="
              + "|\\b(create(\\s+(or|replace|global|local))*|into)\\s+temp(orary)?\\b"
              + "|\\b(pg_)?temp\\.|\\b(set_config|get_lock|pg_(try_)?advisory_lock\\w*)\\s*\\(");
  private static final Pattern LOOKING_BACK =
      Pattern.compile(
          "(?i)\\b(last_insert_(row)?id|lastval|currval|previous\\s+value)\\b|@@identity"
              + "|\\b((total_)?changes|row_count|found_rows)\\s*\\(");

  private ConnectionState() {}

  /** Returns whether a statement only changes a setting or a variable. */
  static boolean isSetting(SqlStatement statement) {
    return SETTING.matcher(statement.text()).lookingAt();
  }

  /** Returns whether a statement leaves something that running it again would not bring back. */
  static boolean isLost(SqlStatement statement) {
    String text = statement.text();
    return switch (statement.verb()) {
      case "pragma" -> false;
      case "attach" -> IN_MEMORY.matcher(text).find();
      default ->
          Effect.runsCode(statement)
              || (isSetting(statement) ? VARYING : HELD).matcher(text).find();
    };
  }

  /** Returns whether a statement asks what earlier ones did, such as which key they made. */
  static boolean looksBack(SqlStatement statement) {
    return LOOKING_BACK.matcher(statement.text()).find();
  }
}
