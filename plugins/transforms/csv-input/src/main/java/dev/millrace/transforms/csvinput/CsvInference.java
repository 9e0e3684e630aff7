package dev.millrace.transforms.csvinput;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Refusal;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.file.InputFile;
import dev.millrace.api.profile.ProfileFeed;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.formats.ColumnGuess;
import dev.millrace.libraries.formats.GuessedColumns;
import dev.millrace.libraries.formats.Headings;
import dev.millrace.libraries.formats.OrderedScan;
import dev.millrace.libraries.formats.TableGuess;
import dev.millrace.libraries.formats.Tally;
import dev.millrace.transforms.csvinput.CsvInput.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads the files before the run, to find their columns and guess their types. */
final class CsvInference {
  private static final int SPLIT_BYTES = 256 << 10;
  private static final int BLOCK_ROWS = 4096;

  private final CsvFile csv;
  private final IntFunction<ColumnGuess> columns;
  private final boolean ragged;
  private final @Nullable CsvFeeder feeder;

  /** One for each column of the rows that have been taken. */
  private final List<ColumnGuess> guesses = new ArrayList<>();

  private CsvInference(
      CsvFile csv, IntFunction<ColumnGuess> columns, boolean ragged, @Nullable CsvFeeder feeder) {
    this.csv = csv;
    this.columns = columns;
    this.ragged = ragged;
    this.feeder = feeder;
    widen(csv.layout().columns().length);
  }

  static List<Field> fields(
      List<InputFile> files, List<Field> earlier, Settings settings, @Nullable ProfileFeed feed)
      throws IOException {
    GuessedColumns columns =
        new GuessedColumns(
            new TableGuess(settings.values(), List.of(Type.values())),
            settings.table().unionByName(),
            earlier);
    for (InputFile file : files) {
      try (CsvFile csv = CsvFile.open(file, settings, null)) {
        Headings headings = csv.header().headings();
        CsvFeeder feeder =
            feed == null ? null : new CsvFeeder(feed, headings.fieldNames(), settings.values());
        new CsvInference(csv, columns.of(headings), settings.ragged(), feeder).scan(feed);
      }
    }
    if (feed != null) {
      feed.end(columns.guesses());
    }
    return columns.fields();
  }

  private void scan(@Nullable ProfileFeed feed) throws IOException {
    try {
      if (wantsMore(guesses)) {
        OrderedScan.run(Worker::new);
      }
      if (feed != null) {
        // A row of totals has been guessed from too, so all its values have their types.
        csv.refuseTotals(List.of(), name -> false);
      }
    } catch (Failure endsTheRunToo) {
      // The run reports it, unless it meets a bad row first, which is then the likelier cause.
      if (feed != null) {
        feed.fail(endsTheRunToo);
      }
    }
  }

  private boolean wantsMore(List<ColumnGuess> some) {
    for (ColumnGuess guess : some) {
      if (!guess.isSettled()) {
        return true;
      }
    }
    return ragged || feeder != null;
  }

  private void widen(int width) {
    while (guesses.size() < width) {
      guesses.add(columns.apply(guesses.size()));
    }
  }

  private static int widestRow(CsvSplit split) {
    RowScanner scanner = new RowScanner(split.layout().dialect(), split.bytes(), split.length());
    int widest = 0;
    while (scanner.hasNext()) {
      widest = Math.max(widest, scanner.skipComment() ? 0 : scanner.skip());
    }
    if (widest > Line.MOST_COLUMNS) {
      throw new Refusal(
          "file", split.file() + ": a row has more than the limit of 100,000 columns");
    }
    return widest;
  }

  /** Tallies the columns of a split, and shows the guesses only those that hold something new. */
  private final class Worker implements OrderedScan.Worker {
    private final Block block = new Block(BLOCK_ROWS, SPLIT_BYTES);
    private final Supplier<String> place = this::place;

    private @Nullable CsvSplit split;
    private List<ColumnGuess> own = List.of();

    /** Begun in the worker's last turn, for the columns that were not settled. */
    private @Nullable Tally[] tallies = {};

    private boolean failed;
    private int row;

    @Override
    public int take() throws IOException {
      split = csv.next(SPLIT_BYTES);
      if (split == null) {
        return OrderedScan.END;
      } else if (ragged) {
        widen(widestRow(split));
        split = split.with(csv.header().layoutOfFirst(guesses.size(), true));
      }
      own = List.copyOf(guesses);
      return split.length();
    }

    @Override
    public void prepare() {
      block.load(requireNonNull(split));
      try {
        while (block.advance()) {
          for (int column = 0; column < tallies.length; column++) {
            Tally tally = tallies[column];
            if (tally != null) {
              block.addTo(tally, column);
            }
          }
        }
      } catch (Failure thrownAgainInTurn) {
        failed = true;
      }
    }

    @Override
    public boolean finish() {
      List<Integer> left = new ArrayList<>();
      for (int column = 0; column < own.size(); column++) {
        Tally tally = column < tallies.length ? tallies[column] : null;
        if (!own.get(column).isSettled() && (tally == null || !own.get(column).addAll(tally))) {
          left.add(column);
        }
      }
      for (boolean more = (failed || !left.isEmpty()) && block.rewind();
          more;
          more = block.advance()) {
        for (int column : left) {
          add(column, own.get(column));
        }
      }
      if (feeder != null) {
        feeder.add(requireNonNull(split), own, block);
      }
      tallies = new Tally[own.size()];
      for (int column = 0; column < tallies.length; column++) {
        tallies[column] = own.get(column).isSettled() ? null : own.get(column).tally();
      }
      return wantsMore(own);
    }

    private void add(int column, ColumnGuess guess) {
      if (guess.isSettled()) {
        return;
      }
      byte[] bytes = block.bytes();
      CsvDialect dialect = block.dialect();
      for (row = 0; row < block.rows(); row++) {
        int start = block.start(row, column);
        int end = block.end(row, column);
        // A unit may be a quote, as for inches, which the file has doubled.
        boolean mayEndInUnit =
            start < end && bytes[end - 1] == dialect.quote() && guess.typeSoFar() != Type.TEXT;
        if (mayEndInUnit || (dialect.escape() != CsvDialect.NONE && start < end)) {
          guess.addText(block.text(row, column), place);
        } else if (start < end || dialect.isQuoted(bytes, start)) {
          guess.addText(bytes, start, end, place);
        }
      }
    }

    private String place() {
      return requireNonNull(split).file() + ":" + block.line(row);
    }
  }
}
