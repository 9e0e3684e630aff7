package dev.millrace.actions.replicate;

import static java.util.Objects.requireNonNull;

import dev.millrace.actions.replicate.SqlType.Family;
import dev.millrace.api.Refusal;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.libraries.databases.Dialect;
import dev.millrace.libraries.databases.table.ColumnRule;
import dev.millrace.libraries.databases.table.Fit;
import dev.millrace.libraries.databases.table.JsonRule;
import dev.millrace.libraries.databases.table.NestedRule;
import dev.millrace.libraries.databases.table.TableColumn;
import dev.millrace.libraries.databases.table.TimeRule;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.EnumMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes a column's values, as the source gives them, to what the target's column keeps whole. */
final class ValueMapping {
  private static final int DATE_LENGTH = "2024-03-10".length();
  private static final Pattern ZONE = Pattern.compile("(?:Z|UTC|[+-]\\d\\d(:?\\d\\d)?)$");

  final ColumnDefinition source;
  final ColumnDefinition target;

  /** Whether the target takes every value just as the source gives it, even a zero date. */
  final boolean isVerbatim;

  private final SqlType from;
  private final SqlType to;
  private final Map<Type, Fit> fits = new EnumMap<>(Type.class);

  ValueMapping(ColumnDefinition source, ColumnDefinition target) {
    this.source = source;
    this.target = target;
    from = source.type();
    to = target.type();
    isVerbatim =
        from.database() == to.database()
            && (to.database() == Dialect.Kind.SQLITE
                ? to.declared().isEmpty() || bare(to).equalsIgnoreCase(bare(from))
                : to.family() == from.family()
                    && to.covers(from)
                    && (!isJsonb(to) || isJsonb(from))
                    && to.declared().equals("money") == from.declared().equals("money"));
  }

  /** Returns whether it is PostgreSQL's {@code jsonb}, or an array of that. */
  private static boolean isJsonb(SqlType type) {
    return type.database() == Dialect.Kind.POSTGRESQL
        && (type.isArray() ? type.item() : type).declared().equals("jsonb");
  }

  private static String bare(SqlType type) {
    return type.declared().replaceFirst("\\s*\\(.*", "");
  }

  /**
   * Returns what to send for a value.
   *
   * @throws IllegalArgumentException if the target cannot hold it
   */
  Object map(Object given, Dialect dialect) {
    if (given instanceof SqliteTables.BrokenText) {
      throw new IllegalArgumentException("its bytes are not UTF-8");
    } else if (isVerbatim) {
      return given;
    }
    Object value = decoded(given);
    if (value instanceof String text && to.isTime()) {
      value = time(text, to.valueType(), from.is(Family.INSTANT));
    } else if (value instanceof Double number && from.is(Family.FLOAT)) {
      if (to.is(Family.FLOAT) && dialect.objection(number) == null) {
        return number;
      }
      // The digits that the source shows, so that 1.1 is not 1.100000023841858.
      value = Double.valueOf(Float.toString(number.floatValue()));
    }
    Type type = Type.of(value.getClass());
    try {
      Fit fit =
          fits.computeIfAbsent(
              type, absent -> new Fit(new Field("", type), column(), dialect, false));
      return requireNonNull(fit.sent(value));
    } catch (Refusal noValueOfTheType) {
      throw new IllegalArgumentException("it is of type " + type, noValueOfTheType);
    }
  }

  /** SQLite gives values of any type, and the servers give mostly text. */
  private Object decoded(Object given) {
    if (from.is(Family.BITS)) {
      BigInteger bits = new BigInteger(given.toString(), given instanceof String ? 2 : 10);
      return to.valueType() == Type.TEXT
          ? bits.setBit(from.size()).toString(2).substring(1)
          : new BigDecimal(bits);
    }
    if (!(given instanceof String text) || from.database() == Dialect.Kind.SQLITE) {
      return given;
    }
    return switch (from.family()) {
      case BOOLEAN -> text.equals("t");
      case INTEGER -> Long.valueOf(text);
      case FLOAT -> Double.valueOf(Float.parseFloat(text));
      case DOUBLE -> Double.valueOf(text);
      case BLOB -> HexFormat.of().parseHex(text, "\\x".length(), text.length());
      default -> text;
    };
  }

  /**
   * Reads a date or a time in any of the databases' spellings.
   *
   * @param inUtc whether one without a zone stands for an instant
   */
  static Object time(String text, Type type, boolean inUtc) {
    if (type == Type.DATE) {
      return type.parse(
          text.length() == DATE_LENGTH ? text : text.replaceFirst("[ T]00:00(:00(\\.0+)?)?$", ""));
    }
    String whole = text.length() == DATE_LENGTH ? text + "T00:00" : text;
    if (type == Type.INSTANT) {
      Matcher zone = ZONE.matcher(whole);
      if (!zone.find()) {
        whole += inUtc ? "Z" : "";
      } else if (zone.group(1) == null && Character.isDigit(whole.charAt(whole.length() - 1))) {
        whole += ":00";
      }
    }
    return type.parse(whole);
  }

  private TableColumn column() {
    boolean isSqlite = to.database() == Dialect.Kind.SQLITE;
    boolean hasScale =
        to.is(Family.TIMESTAMP, Family.INSTANT)
            || (to.is(Family.DECIMAL) && to.size() > 0)
            || (to.is(Family.FLOAT, Family.DOUBLE) && to.scale() > 0);
    String name = to.base().toLowerCase(Locale.ROOT);
    ColumnRule rule = null;
    if (to.is(Family.TIME) && !isSqlite) {
      boolean isMaria = to.database() == Dialect.Kind.MARIADB;
      rule = new TimeRule(isMaria ? TimeRule.Kind.DURATION : TimeRule.Kind.TIME, to.scale());
    } else if (isJsonb(to)) {
      rule =
          to.isArray()
              ? new NestedRule(NestedRule.Kind.ARRAY, List.of(Optional.of(new JsonRule())))
              : new JsonRule();
    }
    return new TableColumn(
        target.name(),
        "",
        name,
        to.is(Family.ANY) ? null : to.valueType(),
        !isSqlite && (to.isString() || to.is(Family.DECIMAL)) ? to.size() : 0,
        hasScale && !isSqlite ? to.scale() : TableColumn.ANY_SCALE,
        TableColumn.Filling.OPTIONAL,
        rule);
  }
}
