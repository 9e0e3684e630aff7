package dev.millrace.transforms.csvinput;

import dev.millrace.api.data.Column;
import dev.millrace.api.data.Type;
import dev.millrace.api.profile.ColumnCandidate;
import dev.millrace.api.profile.ProfileFeed;
import dev.millrace.libraries.formats.ColumnGuess;
import dev.millrace.libraries.formats.FieldType;
import dev.millrace.libraries.formats.Headings;
import dev.millrace.libraries.formats.ValueSettings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;

/**
 * Gives a profile the rows of one file.
 *
 * @param names those of its header
 */
record CsvFeeder(ProfileFeed feed, List<String> names, ValueSettings values) {
  /** Takes a split that the guesses have seen, and a block to read it with. */
  void add(CsvSplit split, List<ColumnGuess> guesses, Block block) {
    NullRows nulls = split.nullRows();
    PrimitiveIterator.OfLong nullLines = nulls.all().iterator();
    for (int left = nulls.count(), most = ProfileFeed.rowsAtOnce(0); left > 0; left -= most) {
      long[] lines = new long[Math.min(left, most)];
      Arrays.setAll(lines, row -> nullLines.nextLong());
      feed.add(
          new ProfileFeed.Rows(split.file(), lines.length, row -> lines[row], Map.of(), row -> ""),
          List.of());
    }
    int filled = guesses.size();
    while (!isField(filled - 1, guesses)) {
      filled--;
    }
    block.load(split.with(split.layout().filledTo(filled)));
    while (block.advance()) {
      List<ColumnCandidate> columns = new ArrayList<>();
      for (int column = 0; column < guesses.size(); column++) {
        String name = column < names.size() ? names.get(column) : Headings.unnamed(column);
        List<Column> readings = new ArrayList<>();
        for (Type type : guesses.get(column).readings()) {
          readings.add(
              new CsvFieldParser(name, new FieldType(type, null, null), values)
                  .parse(block, column));
        }
        columns.add(
            new ColumnCandidate(guesses.get(column), name, readings, isField(column, guesses)));
      }
      Map<Integer, String> faults = new HashMap<>();
      for (int row = 0; block.hasFaults() && row < block.rows(); row++) {
        String fault = block.fault(row);
        if (fault != null) {
          faults.put(row, fault);
        }
      }
      feed.add(
          new ProfileFeed.Rows(split.file(), block.rows(), block::line, faults, block::rowText),
          columns);
    }
  }

  private boolean isField(int column, List<ColumnGuess> guesses) {
    return column < names.size() || guesses.get(column).hasValues();
  }
}
