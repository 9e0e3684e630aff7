package dev.millrace.libraries.json;

import static java.util.Objects.requireNonNull;

import dev.millrace.libraries.formats.ColumnGuess;
import dev.millrace.libraries.formats.OrderedScan;
import dev.millrace.libraries.formats.Tally;
import dev.millrace.libraries.formats.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One thread's part in a {@link JsonInference}. It tallies the rows whose keys are known, and shows
 * the inference only the rows and the columns that hold something new.
 */
final class InferenceWorker implements OrderedScan.Worker {
  private static final int SPLIT_BYTES = 256 << 10;
  private static final int MOST_CELLS = 1 << 18;
  private static final byte[] ARRAY = Words.padded(JsonInference.ARRAY);

  private final Cutter file;
  private final JsonInference inference;
  private final JsonCell cell = new JsonCell("a value");

  // What the inference knew in one of this worker's turns.
  private final List<ColumnGuess> guesses = new ArrayList<>();
  private QuickParser quick;
  private int discoveries;

  /** Begun in the last turn, for the columns that were not settled. */
  private @Nullable Tally[] tallies = {};

  private @Nullable JsonSplit split;
  private int tallied;
  private int row;

  InferenceWorker(Cutter file, JsonInference inference) {
    this.file = file;
    this.inference = inference;
    PathNode nothing = new PathNode();
    nothing.mayBeScalar = false;
    nothing.mayBeObject = false;
    nothing.mayBeArray = false;
    quick = new QuickParser(nothing, 0);
  }

  @Override
  public int take() throws IOException {
    split = file.next(SPLIT_BYTES);
    return split == null ? OrderedScan.END : split.bytes().length;
  }

  @Override
  public void prepare() {
    tallied = parseFrom(0);
    for (int column = 0; column < tallies.length; column++) {
      Tally tally = tallies[column];
      if (tally != null && !quick.cells().addTo(tally, column, tallied)) {
        tallyMixed(quick.cells(), column, tally);
      }
    }
  }

  private int parseFrom(int first) {
    JsonSplit rows = requireNonNull(split);
    return quick.parse(
        rows, first, Math.min(rows.rows(), first + MOST_CELLS / (guesses.size() + 1)));
  }

  private void tallyMixed(CellTable cells, int column, Tally tally) {
    byte[] bytes = cells.bytes();
    for (int at = 0; at < tallied && !tally.isSpoiled(); at++) {
      byte kind = cells.kind(column, at);
      if (kind == CellTable.NUMBER || kind == CellTable.BOOLEAN) {
        tally.addTyped(bytes, cells.start(column, at), cells.end(column, at));
      } else if (kind == CellTable.STRING) {
        tally.addText(bytes, cells.start(column, at), cells.end(column, at));
      } else if (kind == CellTable.ESCAPED_STRING) {
        cells.copy(column, at, cell);
        tally.addText(cell.bytes(), 0, cell.length());
      } else if (kind == CellTable.ARRAY) {
        tally.addText(ARRAY, 0, ARRAY.length - Words.SLACK);
      }
    }
  }

  @Override
  public boolean finish() {
    for (int column = 0; column < tallies.length; column++) {
      Tally tally = tallies[column];
      if (tally != null && !guesses.get(column).isSettled() && !guesses.get(column).addAll(tally)) {
        add(column, 0, tallied);
      }
    }
    addRest(requireNonNull(split));
    inference.finish(split);
    catchUp();
    tallies = new Tally[guesses.size()];
    for (int column = 0; column < tallies.length; column++) {
      tallies[column] = guesses.get(column).isSettled() ? null : guesses.get(column).tally();
    }
    return true;
  }

  private void addRest(JsonSplit rows) {
    try (RowParser parser = inference.parser(rows)) {
      int unusual = 0;
      int first = tallied;
      while (first < rows.rows()) {
        inference.addRow(parser, rows, first++);
        // Catching up costs as much as there are keys, so it is done ever less often.
        if (Integer.bitCount(++unusual) == 1) {
          catchUp();
        }
        int count = parseFrom(first);
        for (int column = 0; count > 0 && column < guesses.size(); column++) {
          add(column, first, count);
        }
        first += count;
      }
    }
  }

  private void catchUp() {
    if (discoveries != inference.discoveries()) {
      discoveries = inference.discoveries();
      guesses.clear();
      PathNode root = inference.known(guesses);
      quick = new QuickParser(root, guesses.size());
    }
  }

  /** Shows a guess its values among the rows that were parsed last. */
  private void add(int column, int first, int count) {
    ColumnGuess guess = guesses.get(column);
    CellTable cells = quick.cells();
    Supplier<String> place = () -> requireNonNull(split).place(first + row);
    for (row = 0; row < count && !guess.isSettled(); row++) {
      byte kind = cells.kind(column, row);
      if (kind == CellTable.ARRAY) {
        guess.addText(JsonInference.ARRAY, place);
      } else if (kind > CellTable.NULL && kind != CellTable.OBJECT) {
        cells.copy(column, row, cell);
        JsonInference.addScalar(guess, cell, place);
      }
    }
  }
}
