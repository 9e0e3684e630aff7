package dev.millrace.transforms.excelinput;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.data.BatchBuilder;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;
import dev.millrace.api.run.Splits;
import dev.millrace.libraries.workbooks.SheetRow;
import dev.millrace.transforms.excelinput.SheetSplits.Split;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One copy's work: turns splits into batches, and rejects bad rows in the order of the sheet.
 *
 * @param readsAll whether the user asked for every column, so that no value may be passed over
 */
record SplitReader(List<FieldParser> parsers, boolean readsAll, Context context)
    implements Splits.Reader<Split> {
  @Override
  public void read(Split split) {
    BatchBuilder batch = new BatchBuilder(parsers.stream().map(FieldParser::field).toList());
    int start = Collections.min(split.columns());
    boolean anyBad = false;
    for (SheetRow row : split.rows()) {
      List<@Nullable Object> values = new ArrayList<>(parsers.size());
      try {
        if (readsAll) {
          checkWithin(row, start, start + parsers.size());
        }
        for (int field = 0; field < parsers.size(); field++) {
          values.add(parsers.get(field).parse(row, split.columns().get(field)));
        }
        batch.add(values);
      } catch (Failure bad) {
        // The rows before the first bad one go first: a reader may need no more than those.
        if (!anyBad) {
          context.emit(batch.build());
        }
        anyBad = true;
        context.reject(split.file(), row.number(), row.text(), requireNonNull(bad.getMessage()));
      }
    }
    context.emit(batch.build());
  }

  private static void checkWithin(SheetRow row, int start, int end) {
    for (int column = 0; column < row.cells().size(); column++) {
      if ((column < start || column >= end) && row.shows(column)) {
        throw new Failure(
            "the cell "
                + row.address(column)
                + " is outside the header's columns; name its column, pick others with `fields`, or set `header-line` if the sheet starts with a title");
      }
    }
  }
}
