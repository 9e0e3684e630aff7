package dev.millrace.actions.replicate;

import static java.util.stream.Collectors.joining;

import dev.millrace.actions.replicate.SqlType.Family;
import dev.millrace.api.data.Type;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.databases.Dialect;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the source's rows that may have changed. No position is stored, and the target's highest
 * cursor cannot stand in for one: a change may commit behind it, and it may have lain in the future
 * when it was copied. So every row's key and cursor are compared.
 */
record CursorWindow(TableCopy table, ColumnDefinition cursor) {
  private static final LocalDateTime FIRST = LocalDateTime.of(1, 1, 1, 0, 0);

  /** How many rows are asked for by their keys. */
  private static final int MOST_KEYS = 2000;

  private static final Pattern INTEGER = Pattern.compile("-?\\d{1,20}");
  private static final Pattern PLAIN_TEXT = Pattern.compile("[\\p{L}\\w .:/@+-]{1,100}");

  /** Returns null if the table has no cursor. */
  static @Nullable CursorWindow of(TableCopy table) {
    String name = table.options.cursor();
    if (name == null) {
      return null;
    } else if (!table.options.isNamed() && table.definition().find(name).isEmpty()) {
      table.notes.add("it has no column " + Failure.quote(name) + ", so all rows are compared");
      return null;
    }
    ColumnDefinition column = table.definition().column(name, "cursor");
    SqlType type = column.type();
    if (type.is(Family.FLOAT)) {
      throw new Failure(
          "the cursor %s is of type %s, which keeps only about seven digits, so a later value may equal an earlier; take an integer, a decimal, a double, a date, a timestamp or text, or leave the cursor out"
              .formatted(Failure.quote(name), column.shown()));
    } else if (!(type.isTime()
        || type.isString()
        || type.is(Family.INTEGER, Family.DECIMAL, Family.DOUBLE, Family.ANY))) {
      throw new Failure(
          "the cursor %s is of type %s; it must be a number, a date, a timestamp or text"
              .formatted(Failure.quote(name), column.shown()));
    }
    LookBack lookBack = table.options.lookBack();
    if (lookBack != null && !type.is(Family.ANY)) {
      if (type.isString() && type.database() != Dialect.Kind.SQLITE) {
        throw new Failure("look-back is for times and numbers, and the cursor is text");
      }
      lookBack.amountFor(type.isTime() || type.isString());
    }
    return new CursorWindow(table, column);
  }

  /** Returns the columns that show whether a row has changed, or none if all must be compared. */
  List<ValueMapping> marks(TableChanges changes) {
    if (!changes.isMatched()) {
      table.notes.add(
          "a cursor needs a key in the target, so all rows are compared; keys names one");
      return List.of();
    } else if (changes.affectsAllRows() || changes.mappings.stream().noneMatch(this::isCursor)) {
      return List.of();
    }
    return changes.mappings.stream()
        .filter(each -> isCursor(each) || changes.key.contains(each.target.name()))
        .toList();
  }

  private boolean isCursor(ValueMapping mapping) {
    return mapping.source.name().equals(cursor.name());
  }

  /**
   * Returns the condition for the rows to read, or null for all. The databases may sort values
   * differently, so the caller must see that it has taken every stale row.
   *
   * @param staleMarks the temporary table with the {@link #marks} that differ from the target's
   */
  @Nullable String condition(
      TableChanges changes, DatabaseTables target, SourceSnapshot source, String staleMarks)
      throws SQLException {
    ColumnDefinition column =
        changes.mappings.stream().filter(this::isCursor).findFirst().orElseThrow().target;
    String rows = changes.existing.rows();
    // Rows at the highest cursor may have changed again within the same day or second.
    Object highest = highest(target, column, rows, "1 = 1");
    if (highest instanceof String text && isFuture(text)) {
      String now = quoted(Type.TIMESTAMP.print(LocalDateTime.now(ZoneOffset.UTC).withNano(0)));
      highest = highest(target, column, rows, "not (" + target.atLeast(column, now) + ")");
    }
    String recent = highest == null ? null : literal(highest, table.options.lookBack());
    if (recent == null) {
      return null;
    }
    // A few rows far behind must not bring along all that lie between.
    ValueMapping key =
        changes.mappings.stream()
            .filter(each -> each.target.name().equals(changes.key.get(0)))
            .findFirst()
            .orElseThrow();
    Set<String> keys = new LinkedHashSet<>();
    List<String> bounds = new ArrayList<>(List.of(recent));
    for (Object[] mark :
        sorted(target, List.of(column, key.target), staleMarks, "1 = 1", "asc", MOST_KEYS + 1)) {
      String own = changes.key.size() == 1 ? keyLiteral(key.source.type(), mark[1]) : null;
      if (own == null || keys.size() == MOST_KEYS) {
        String lowest = literal(mark[0], null);
        if (lowest == null) {
          return null;
        }
        bounds.add(lowest);
        break;
      }
      keys.add(own);
    }
    return source.use(
        reader -> {
          StringJoiner any = new StringJoiner(" or ", "(", ")");
          bounds.forEach(bound -> any.add(reader.atLeast(cursor, bound)));
          if (!keys.isEmpty()) {
            any.add(
                "t.%s in (%s)".formatted(reader.quote(key.source.name()), String.join(", ", keys)));
          }
          return any.add("t." + reader.quote(cursor.name()) + " is null").toString();
        });
  }

  /** Returns null unless every database is sure to read it as a value of the source's type. */
  private static @Nullable String keyLiteral(SqlType type, Object value) {
    String text = value.toString();
    if (type.is(Family.INTEGER)) {
      return INTEGER.matcher(text).matches() ? text : null;
    }
    boolean isText = value instanceof String && (type.isString() || type.is(Family.UUID));
    return isText && PLAIN_TEXT.matcher(text).matches() ? "'" + text + "'" : null;
  }

  private static @Nullable Object highest(
      DatabaseTables target, ColumnDefinition column, String rows, String condition)
      throws SQLException {
    List<Object[]> found = sorted(target, List.of(column), rows, condition, "desc", 1);
    return found.isEmpty() ? null : found.get(0)[0];
  }

  /** Returns the first rows in the order of the first column, of those in which it is not null. */
  private static List<Object[]> sorted(
      DatabaseTables target,
      List<ColumnDefinition> columns,
      String rows,
      String condition,
      String order,
      int limit)
      throws SQLException {
    String query =
        "select %s from %s t where t.%s is not null and %s order by %s %s limit %s"
            .formatted(
                columns.stream().map(each -> target.selected(each, false)).collect(joining(", ")),
                rows,
                target.quote(columns.get(0).name()),
                condition,
                target.ordered(columns.get(0)),
                order,
                limit);
    List<Object[]> found = new ArrayList<>();
    target.read(
        query,
        columns.stream().map(ColumnDefinition::type).toList(),
        row -> found.add(Stream.of(row).map(Objects::requireNonNull).toArray()));
    return found;
  }

  private static boolean isFuture(String value) {
    try {
      return ((Instant) ValueMapping.time(value, Type.INSTANT, true)).isAfter(Instant.now());
    } catch (IllegalArgumentException noTime) {
      return value.equals("infinity");
    }
  }

  private static String quoted(String time) {
    return "'" + time.replace('T', ' ') + "'";
  }

  /** Returns null for a value, such as infinity, that marks no position. */
  private @Nullable String literal(Object value, @Nullable LookBack lookBack) {
    SqlType type = cursor.type();
    boolean isText = type.isString() || (type.is(Family.ANY) && value instanceof String);
    String text = value.toString();
    if (isText && lookBack == null) {
      return text.matches("[^\\\\\\x00]*") ? "'" + text.replace("'", "''") + "'" : null;
    }
    boolean isTime = isText || (type.isTime() && value instanceof String);
    BigDecimal back = lookBack == null ? BigDecimal.ZERO : lookBack.amountFor(isTime);
    try {
      if (!isTime) {
        return type.isTime() ? null : new BigDecimal(text).subtract(back).toPlainString();
      }
      Instant moment = (Instant) ValueMapping.time(text, Type.INSTANT, true);
      LocalDateTime time = LocalDateTime.ofInstant(moment, ZoneOffset.UTC);
      long seconds = (long) Math.ceil(back.doubleValue());
      if (seconds > Duration.between(FIRST, time).toSeconds()) {
        return null;
      }
      time = time.minusSeconds(seconds);
      String printed =
          type.is(Family.DATE) ? time.toLocalDate().toString() : Type.TIMESTAMP.print(time);
      return quoted(printed);
    } catch (IllegalArgumentException noPosition) {
      return null;
    }
  }
}
