package dev.millrace.transforms.unpivot;

import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.Type;
import dev.millrace.api.run.BatchFunction;
import dev.millrace.api.run.Context;
import java.util.List;

/** One copy's work: it notes which field of which row each new row is, and copies by the batch. */
final class Stacking implements BatchFunction {
  private final List<Integer> listed;
  private final List<Integer> others;
  private final Batch names;
  private final boolean dropNulls;
  private final Context context;

  /** For each waiting row, the row that it came from. */
  private final int[] rows;

  /** For each waiting row, which of the listed fields it holds. */
  private final int[] picks;

  Stacking(Unpivot.Settings settings, List<Integer> listed, List<Integer> others, Context context) {
    this.listed = listed;
    this.others = others;
    this.names = Batch.of(listed.size(), List.of(Column.of(Type.TEXT, settings.fields())));
    this.dropNulls = settings.dropNulls();
    this.context = context;
    this.rows = new int[context.batchRows()];
    this.picks = new int[rows.length];
  }

  @Override
  public void process(Batch batch) {
    Batch repeated = batch.withColumns(others.stream().map(batch::column).toList());
    List<Batch> values =
        listed.stream().map(field -> batch.withColumns(List.of(batch.column(field)))).toList();
    int count = 0;
    long bytes = 0;
    for (int row = 0; row < batch.size(); row++) {
      long rowBytes = repeated.bytes(row);
      for (int pick = 0; pick < values.size(); pick++) {
        Batch value = values.get(pick);
        if (dropNulls && value.column(0).isNull(row)) {
          continue;
        }
        rows[count] = row;
        picks[count++] = pick;
        bytes += rowBytes + names.bytes(pick) + value.bytes(row);
        if (count == rows.length || bytes >= context.batchBytes()) {
          emit(repeated, values, count);
          count = 0;
          bytes = 0;
        }
      }
    }
    emit(repeated, values, count);
  }

  private void emit(Batch repeated, List<Batch> values, int count) {
    context.emit(
        repeated
            .take(rows, count)
            .with(names.column(0).take(picks, count))
            .with(Batch.gather(values, picks, rows, count).column(0)));
  }
}
