package dev.millrace.transforms.excelinput;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.data.BatchBuilder;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;
import dev.millrace.api.run.Splits;
import dev.millrace.libraries.formats.Headings;
import dev.millrace.libraries.formats.PointCheck;
import dev.millrace.libraries.formats.Spaces;
import dev.millrace.libraries.formats.Words;
import dev.millrace.libraries.workbooks.Cell;
import dev.millrace.libraries.workbooks.SheetRow;
import dev.millrace.transforms.excelinput.ExcelInput.Settings;
import dev.millrace.transforms.excelinput.SheetSplits.Split;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;

/** One copy's work: turns splits into batches, and rejects bad rows in the order of the sheet. */
record SheetSplitReader(RowParser parser, PointCheck points, Settings settings, Context context)
    implements Splits.Reader<Split> {

  @Override
  public void read(Split split) {
    BatchBuilder batch = parser.builder();
    List<Integer> lines = new ArrayList<>();
    BitSet read = new BitSet();
    Arrays.stream(split.columns()).filter(column -> column != Headings.ABSENT).forEach(read::set);
    boolean anyBad = false;
    for (SheetRow row : split.rows()) {
      checkPoints(split, row);

      try {
        if (split.table().isRepeatedHeader(row)) {
          throw new Failure(Headings.REPEATED);
        } else if (settings.fields() == null) {
          checkNothingElse(row, read, settings);
        }
        batch.add(parser.parse(row, split.columns()));
        lines.add(row.number());
      } catch (Failure bad) {
        // The rows before the first bad one go first: a reader may need no more than those.
        if (!anyBad) {
          emit(batch, split, lines);
        }
        anyBad = true;
        context.reject(split.file(), row.number(), row.text(), requireNonNull(bad.getMessage()));
      }
    }
    emit(batch, split, lines);
  }

  private void checkPoints(Split split, SheetRow row) {
    Supplier<String> place = () -> split.file() + ":" + row.number();
    for (int field : parser.used) {
      String name = parser.field(field).name();
      int column = split.columns()[field];
      if (column != Headings.ABSENT
          && row.cell(column) instanceof Cell.Text cell
          && points.doubts(name)) {
        byte[] bytes = Words.padded(cell.text());
        points.addValue(name, bytes, 0, bytes.length - Words.SLACK, place);
      }
    }
    for (Cell cell : row.cells()) {
      if (cell instanceof Cell.Text) {
        points.addText(cell.text(), place);
      }
    }
  }

  private void emit(BatchBuilder batch, Split split, List<Integer> lines) {
    points.beforeEmitting(context);
    context.emit(settings.origin().addTo(parser.complete(batch.build()), split.file(), lines::get));
    lines.clear();
  }

  /** The user asked for every column, so no value may be passed over. */
  static void checkNothingElse(SheetRow row, BitSet read, Settings settings) {
    for (int column = read.nextClearBit(0);
        column < row.cells().size();
        column = read.nextClearBit(column + 1)) {
      Cell cell = row.cell(column);
      if (cell != null
          && !Spaces.strip(cell.text()).isEmpty()
          && !settings.values().nullWords().include(cell.text())) {
        throw new Failure(
            "the cell "
                + row.address(column)
                + " is outside the header's columns; name its column, or pick others with `fields`");
      }
    }
  }
}
