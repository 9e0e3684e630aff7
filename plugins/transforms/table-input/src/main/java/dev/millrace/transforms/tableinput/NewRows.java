package dev.millrace.transforms.tableinput;

import static java.util.stream.Collectors.joining;

import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.Type;
import dev.millrace.api.incremental.Cursor;
import dev.millrace.api.incremental.CursorFilter;
import dev.millrace.api.incremental.Incremental;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.databases.Dialect;
import dev.millrace.libraries.databases.Sql;
import dev.millrace.libraries.databases.query.Padding;
import dev.millrace.libraries.databases.query.ResultColumn;
import dev.millrace.libraries.databases.query.ResultField;
import dev.millrace.libraries.databases.query.ResultRows;
import dev.millrace.libraries.databases.query.SqlStatement;
import dev.millrace.libraries.formats.FieldType;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run's reading of the rows that an incremental input has not yet taken. */
final class NewRows {
  private static final long USUAL_LATE_KEYS = 10_000;
  private static final long LATE_NUMBERS_BESIDE_A_WRITER = 1_000_000;

  /** A UUID or a ULID. */
  private static final Pattern FIXED_WIDTH =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}|[0-7]\\p{Alnum}{25}");

  /**
   * What planning has settled.
   *
   * @param column the cursor, as a statement has it
   */
  record Planned(
      Cursor cursor, Subquery source, String column, Comparison comparison, Numbering numbering) {}

  /** What a cursor's values are, if they are whole numbers. */
  enum Numbering {
    /** The primary key, from a sequence that gives numbers out before they commit. */
    KEY,
    /** SQLite's rowid, which is one more than the highest that is left. */
    REUSED_KEY,
    /** Perhaps from a sequence. */
    OTHER,
    /** None that is worth looking behind, or not without taking changed rows twice. */
    NONE
  }

  /** How the database's order of the cursor's column relates to that of its field. */
  enum Comparison {
    SAME,
    /** The column is text, which may spell times. */
    AS_TEXT,
    /** The user has converted it, so only Millrace can compare. */
    NONE
  }

  private final Planned planned;
  private final InputQuery plain;
  private final Dialect dialect;
  private final Connection connection;
  private final Context context;
  private final CursorFilter filter;
  private final Subquery source;
  private final String column;

  NewRows(
      Planned planned,
      InputQuery plain,
      Dialect dialect,
      Connection connection,
      CursorFilter filter,
      Context context) {
    this.planned = planned;
    this.plain = plain;
    this.dialect = dialect;
    this.connection = connection;
    this.filter = filter;
    this.context = context;
    source = planned.source();
    column = planned.column();
  }

  void read(ResultRows.Receiver receiver) throws Exception {
    if (dialect.kind() == Dialect.Kind.MARIADB) {
      // Otherwise "is null" could mean the latest id.
      Sql.execute(connection, "set sql_auto_is_null = 0");
    }
    allowForLateRows();
    boolean isText = planned.cursor().field().type() == Type.TEXT;
    if (!isText || filter.lowerTime().isPresent() || !readInSourceOrder(receiver)) {
      readFromBound(receiver);
    }
    if (filter.mayHaveGoneBack() && planned.comparison() == Comparison.SAME) {
      checkNewest();
    }
    filter.finish();
  }

  private void allowForLateRows() throws SQLException {
    OpenTransactions open = OpenTransactions.of(source, connection);
    long beside = open.writes() ? LATE_NUMBERS_BESIDE_A_WRITER : 0;
    boolean isSet = planned.cursor().settings().lookBack() != null;
    filter.allowForLateCommits(
        open.age(),
        switch (planned.numbering()) {
          case KEY -> Math.max(beside, isSet ? 0 : USUAL_LATE_KEYS);
          case OTHER -> beside;
          case REUSED_KEY, NONE -> 0;
        });
    if (planned.numbering() == Numbering.REUSED_KEY) {
      filter.allowForReusedKeys();
    }
  }

  private void readFromBound(ResultRows.Receiver receiver) throws SQLException, IOException {
    Optional<CursorCondition> bound =
        planned.comparison() == Comparison.NONE
            ? Optional.empty()
            : CursorCondition.of(
                filter, dialect.kind(), planned.comparison() == Comparison.AS_TEXT);
    SqlStatement statement =
        bound
            .map(each -> source.select("*", orNull(each.choices()), each.values()))
            .orElse(plain.statement());
    run(statement, plain.fields(), new Filtering(receiver, filter::take));
  }

  /** SQLite would take an open range for a good part of the table, and pass the index by. */
  private String orNull(List<String> choices) {
    boolean skips = planned.cursor().settings().nulls() == Incremental.NullCursors.SKIP;
    return Stream.concat(choices.stream(), skips ? Stream.empty() : Stream.of("%s is null"))
        .map(
            choice ->
                dialect.kind() == Dialect.Kind.SQLITE
                    ? "likelihood(" + choice + ", 0.001)"
                    : choice)
        .map(choice -> choice.replace("%s", column))
        .collect(joining(" or "));
  }

  /** Leaves every comparison of text to the database, and returns false if that spells times. */
  private boolean readInSourceOrder(ResultRows.Receiver receiver) throws SQLException, IOException {
    List<Object> values = new ArrayList<>(filter.lowerBound().stream().toList());
    String from =
        values.isEmpty() ? "%s is not null" : filter.isBoundTaken() ? "%s > ?" : "%s >= ?";
    String highest = extreme(true, from, values);
    // Blank text would hide that the rest spells times. PostgreSQL's text may be a uuid.
    String notBlank = dialect.kind() == Dialect.Kind.POSTGRESQL ? "concat(%s) <> ''" : "%s <> ''";
    String lowest = values.isEmpty() ? extreme(false, from + " and " + notBlank, values) : null;
    boolean follows = filter.followOrderUpTo(lowest, highest);
    if (follows && (highest != null || !values.isEmpty())) {
      checkWidths(highest != null ? highest : String.valueOf(values.get(0)));
    }
    if (highest == null || highest.isBlank()) {
      // A row with a value, should one come meanwhile, is left to the next run.
      run(
          highest == null
              ? source.select("*", orNull(List.of("1 = 0")), List.of())
              : source.select("*", orNull(List.of("%s <= ?")), List.of(highest)),
          plain.fields(),
          new Filtering(receiver, filter::take));
      return true;
    } else if (!follows) {
      return false;
    }
    values.add(highest);
    SqlStatement statement =
        source.select(
            "%s.*, case when %s = ? then 1 end".formatted(TableScan.ALIAS, column),
            List.of(highest),
            orNull(List.of(from + " and %s <= ?")),
            values,
            source.order());
    List<ResultField> fields = new ArrayList<>(plain.fields());
    int width = fields.size();
    try (PreparedStatement described = statement.prepare(connection)) {
      ResultColumn flag = ResultColumn.of(described, dialect).get(width);
      fields.add(new ResultField(flag, new FieldType(Type.INTEGER, null, null)));
    }
    run(
        statement,
        fields,
        new Filtering(
            receiver,
            batch -> {
              Column flags = batch.column(width);
              return filter.takeAsOrdered(
                  batch.withColumns(batch.columns().subList(0, width)), row -> !flags.isNull(row));
            }));
    return true;
  }

  private @Nullable String extreme(boolean highest, String condition, List<Object> values)
      throws SQLException {
    // PostgreSQL has no max for a uuid.
    boolean sorts = dialect.kind() == Dialect.Kind.POSTGRESQL;
    SqlStatement statement =
        source.select(
            sorts ? column : (highest ? "max(" : "min(") + column + ")",
            List.of(),
            condition.replace("%s", column),
            values,
            sorts ? " order by 1" + (highest ? " desc" : "") + " limit 1" : "");
    try (PreparedStatement prepared = statement.prepare(connection);
        ResultSet row = prepared.executeQuery()) {
      return row.next() ? row.getString(1) : null;
    }
  }

  /** Looks below the highest value for one like it that has outgrown its digits. */
  private void checkWidths(String highest) throws SQLException {
    if (planned.comparison() != Comparison.AS_TEXT
        || highest.chars().noneMatch(Character::isDigit)
        || FIXED_WIDTH.matcher(highest).matches()) {
      return;
    }
    String text = dialect.kind() == Dialect.Kind.POSTGRESQL ? "concat(%s)" : "%s";
    String length = dialect.kind() == Dialect.Kind.MARIADB ? "char_length" : "length";
    String longer =
        extreme(
            true,
            "%%s < ? and %s(%s) > %s and %2$s like ?"
                .formatted(length, text, highest.codePointCount(0, highest.length())),
            List.of(highest, highest.replaceAll("[%\\\\]", "_").replaceAll("\\d+", "%")));
    if (longer != null) {
      filter.checkWidths(highest, longer);
    }
  }

  /** Deleting the last rows leaves ones that were seen. A sequence that starts again does not. */
  private void checkNewest() throws SQLException, IOException {
    SqlStatement highest = source.select("max(" + column + ")", List.of(), "", List.of(), "");
    List<Object> values = new ArrayList<>();
    highest.slots().forEach(slot -> values.add(Objects.requireNonNull(slot.value())));
    AtomicBoolean hasRows = new AtomicBoolean();
    AtomicBoolean known = new AtomicBoolean();
    run(
        source.select("*", column + " = (" + highest.text() + ")", values),
        plain.fields(),
        new ResultRows.Receiver() {
          @Override
          public void accept(Batch batch) {
            hasRows.set(true);
            known.compareAndSet(false, filter.knows(batch));
          }

          @Override
          public void reject(ResultRows.Misfit misfit) {}
        });
    if (hasRows.get() && !known.get()) {
      throw new Failure(
          "the highest %s in %s is now below the position, in a row that was not among the last taken. If the source was restored or counts from the start again, its new rows would be missed; move the position with `millrace state` and --set or --reset"
              .formatted(planned.cursor().field().name(), plain.name()));
    }
  }

  private void run(SqlStatement statement, List<ResultField> fields, ResultRows.Receiver receiver)
      throws SQLException, IOException {
    Padding padding =
        plain.padding().wraps()
            ? InputQuery.paddingOf(statement, dialect, connection)
            : Padding.NONE;
    new InputQuery(plain.name(), statement, fields, padding, null)
        .readWhole(dialect, connection, context, receiver);
  }

  private final class Filtering implements ResultRows.Receiver {
    private final ResultRows.Receiver receiver;
    private final UnaryOperator<Batch> fresh;

    Filtering(ResultRows.Receiver receiver, UnaryOperator<Batch> fresh) {
      this.receiver = receiver;
      this.fresh = fresh;
    }

    @Override
    public void accept(Batch batch) throws IOException {
      Batch rows = fresh.apply(batch);
      if (rows.size() > 0) {
        receiver.accept(rows);
      }
    }

    @Override
    public void reject(ResultRows.Misfit misfit) throws IOException {
      List<String> values = misfit.values().subList(0, plain.fields().size());
      if (filter.isNewReject(String.join("\0", values))) {
        receiver.reject(new ResultRows.Misfit(misfit.row(), values, misfit.cause()));
      }
    }
  }
}
