package dev.millrace.hop.databases;

import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.value.Sql;
import java.util.Locale;
import java.util.stream.Stream;

/** The kinds of database whose SQL differs in what a translation writes. */
enum Vendor {
  POSTGRESQL,
  SQLITE,
  MYSQL,
  ORACLE,
  SQLSERVER,
  DB2,
  H2,
  OTHER;

  static Vendor of(String url) {
    String scheme =
        url.replaceFirst("(?s)^jdbc:(?:jtds:)?(\\w+):.*", "$1").toUpperCase(Locale.ROOT);
    return Stream.of(values())
        .filter(vendor -> vendor.name().equals(scheme))
        .findFirst()
        .orElse(scheme.equals("MARIADB") ? MYSQL : OTHER);
  }

  /** Returns what a query needs after its values, if it reads no table. */
  String fromNothing() {
    return switch (this) {
      case ORACLE, MYSQL -> " from dual";
      case DB2 -> " from sysibm.sysdummy1";
      default -> "";
    };
  }

  /** Returns the query for the next value of a sequence. */
  String nextOf(String sequence) {
    return switch (this) {
      case POSTGRESQL -> "select nextval(" + Sql.text(sequence) + ") as next_id";
      case ORACLE -> "select " + sequence + ".nextval as next_id" + fromNothing();
      case SQLITE -> throw new Unsupported("a sequence in SQLite");
      default -> "select next value for " + sequence + " as next_id" + fromNothing();
    };
  }

  /** Returns the condition that a column equals a value, or that both are null. */
  String same(String column, String value) {
    return switch (this) {
      case SQLITE -> column + " is " + value;
      case MYSQL -> column + " <=> " + value;
      default -> "(%1$s = %2$s or (%1$s is null and %2$s is null))".formatted(column, value);
    };
  }
}
