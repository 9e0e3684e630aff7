package dev.millrace.libraries.parquet.reading;

import dev.millrace.api.data.Column;
import dev.millrace.api.filter.RowFilter;
import dev.millrace.api.run.Context;
import dev.millrace.libraries.formats.Conversion;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Turns a row group into batches. Each filter in turn reads its own fields and drops rows, and the
 * other fields are read only for the rows that are left.
 */
final class GroupReader {
  /** Filters take so many batches' rows at a time, so that what they leave still fills a batch. */
  private static final int BATCHES_IN_A_STRETCH = 4;

  private final List<FieldSource> picks;
  private final List<GroupValues> fields = new ArrayList<>();
  private final List<EarlyFilter> filters;
  private final GroupOutput output;
  private final Context context;

  /** The longest values go first, since they decide how many rows a batch has. */
  private final int[] readingOrder;

  private final int mostRows;

  /** The bytes of a batch for each field whose values vary in length. */
  private final long share;

  GroupReader(
      OpenGroup group,
      List<FieldSource> picks,
      List<EarlyFilter> filters,
      GroupOutput output,
      Context context) {
    this.picks = picks;
    this.output = output;
    this.context = context;
    List<Integer> varying = new ArrayList<>();
    List<Integer> fixed = new ArrayList<>();
    int width = output.addedBytes();
    for (FieldSource pick : picks) {
      (pick.variesInLength() ? varying : fixed).add(fields.size());
      fields.add(pick.open(group));
      width += pick instanceof UnusedField ? 0 : Long.BYTES;
    }
    mostRows =
        Math.max(1, Math.min(context.batchRows(), context.batchBytes() / Math.max(1, width)));
    share = context.batchBytes() / Math.max(1, varying.size());
    varying.sort(Comparator.comparingLong(field -> -picks.get(field).bytesIn(group)));
    readingOrder = new int[picks.size()];
    for (int i = 0; i < readingOrder.length; i++) {
      readingOrder[i] = i < varying.size() ? varying.get(i) : fixed.get(i - varying.size());
    }
    this.filters = new ArrayList<>(filters);
    this.filters.sort(Comparator.comparingLong(filter -> cost(filter, group)));
  }

  private long cost(EarlyFilter filter, OpenGroup group) {
    long bytes = 0;
    for (int field : filter.fields) {
      bytes += picks.get(field).bytesIn(group);
    }
    return bytes;
  }

  /** Emits the rows of a range, which lies after those before it. */
  void read(RowRange range) throws IOException {
    long stretch = Math.min(Integer.MAX_VALUE, (long) BATCHES_IN_A_STRETCH * context.batchRows());
    for (long row = range.from(); row < range.to(); row += stretch) {
      context.checkCancelled();
      List<EarlyFilter> active = new ArrayList<>();
      for (EarlyFilter filter : filters) {
        if (filter.takesTurn()) {
          active.add(filter);
        }
      }
      Selection rows = Selection.consecutive(row, (int) Math.min(stretch, range.to() - row));
      pass(new PartialBatch(rows, picks.size()), active);
      output.forgetFaults();
    }
  }

  /** Takes some rows through the filters that are left, and emits those that pass. */
  private void pass(PartialBatch batch, List<EarlyFilter> left) throws IOException {
    if (left.isEmpty()) {
      complete(batch);
      return;
    }
    EarlyFilter filter = left.get(0);
    int first = filter.fields[0];
    boolean mayUseKeys = filter.fields.length == 1 && !batch.has(first);
    int most = Math.max(1, context.batchBytes() / Long.BYTES / filter.fields.length);
    for (int from = 0, size = batch.size(); from < size; ) {
      RowKeys keys =
          mayUseKeys ? fields.get(first).keysAhead(batch.rows.slice(from, size - from)) : null;
      PartialBatch part;
      int[] kept;
      if (keys != null) {
        part = batch.slice(from, keys.rows().size());
        kept = filter.mayPass(keys, picks.get(first), context);
      } else {
        part = withFields(filter.fields, batch, from, most);
        kept = output.withBadRows(filter.test.mayPass(part.batchOf(filter.fields), context), part);
      }
      filter.tally(part.size(), kept.length);
      context.count(RowFilter.ROWS_SKIPPED, part.size() - kept.length);
      if (kept.length > 0) {
        pass(part.keep(kept), left.subList(1, left.size()));
      }
      from += part.size();
    }
  }

  private void complete(PartialBatch batch) throws IOException {
    int most = mostRows;
    for (int from = 0; from < batch.size(); ) {
      PartialBatch part = withFields(readingOrder, batch, from, most);
      output.emit(part);
      from += part.size();
      // Where long values keep batches short, the other fields should not read far ahead.
      most = (int) Math.min(mostRows, 2L * part.size());
    }
  }

  /** Returns up to so many rows of a batch from an index on, with some fields that it may lack. */
  private PartialBatch withFields(int[] wanted, PartialBatch batch, int from, int most)
      throws IOException {
    int count = Math.min(most, batch.size() - from);
    for (int field : wanted) {
      if (!batch.has(field)) {
        count = fields.get(field).fill(batch.rows.slice(from, count), share);
      }
    }
    PartialBatch part = batch.slice(from, count);
    for (int field : wanted) {
      if (!part.has(field)) {
        Conversion.Faults faults = output.faultsOf(field, part.rows);
        Column stored = fields.get(field).take(count, faults);
        part.set(field, stored, picks.get(field).convert(stored, faults));
      }
    }
    return part;
  }
}
