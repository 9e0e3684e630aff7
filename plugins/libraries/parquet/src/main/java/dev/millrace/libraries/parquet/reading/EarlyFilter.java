package dev.millrace.libraries.parquet.reading;

import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Column;
import dev.millrace.api.filter.RowFilter;
import dev.millrace.api.filter.RowTest;
import dev.millrace.api.run.Context;
import dev.millrace.libraries.formats.Conversion;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A filter that one copy applies before it reads the other fields. It rests, for longer each time,
 * whenever it drops too few rows to pay for itself.
 */
final class EarlyFilter {
  /** It must drop one of so many rows. */
  private static final int WORTHWHILE = 4;

  private static final int LONGEST_REST = 64;

  /** The indexes of the fields that its test takes. */
  final int[] fields;

  final RowTest test;

  // Since it was last asked whether it is active.
  private long seen;
  private long dropped;

  private int rest;
  private int nextRest = 1;

  private @Nullable Dictionary judged;

  /** For each key of that dictionary, 1 if its rows may pass. */
  private byte[] verdicts = {};

  private boolean hasJudgedNull;

  private EarlyFilter(int[] fields, RowTest test) {
    this.fields = fields;
    this.test = test;
  }

  /** Returns the filters that take only fields of the files, and none of {@code origin}. */
  static List<EarlyFilter> of(List<RowFilter> filters, List<Wanted> wanted) {
    List<String> names = new ArrayList<>();
    for (Wanted field : wanted) {
      names.add(field.name());
    }
    List<EarlyFilter> early = new ArrayList<>();
    for (RowFilter filter : filters) {
      if (names.containsAll(filter.fields())) {
        int[] fields = new int[filter.fields().size()];
        for (int i = 0; i < fields.length; i++) {
          fields[i] = names.indexOf(filter.fields().get(i));
        }
        early.add(new EarlyFilter(fields, filter.test()));
      }
    }
    return early;
  }

  /** Returns whether to apply it to the next stretch of rows. */
  boolean takesTurn() {
    if (dropped * WORTHWHILE < seen) {
      rest = nextRest;
      nextRest = Math.min(2 * nextRest, LONGEST_REST);
      // A test may have learnt more by the end of the rest.
      judged = null;
    } else if (seen > 0) {
      nextRest = 1;
    }
    seen = 0;
    dropped = 0;
    if (rest == 0) {
      return true;
    }
    rest--;
    return false;
  }

  void tally(int rows, int kept) {
    seen += rows;
    dropped += rows - kept;
  }

  /**
   * Returns the indexes of the rows that may pass, having tested each value of a dictionary once.
   */
  int[] mayPass(RowKeys keys, FieldSource field, Context context) {
    Dictionary dictionary = keys.dictionary();
    if (!dictionary.equals(judged)) {
      verdicts = new byte[dictionary.keyOfNull() + 1];
      judge(dictionary.values(letPass(0)), 0, field, context);
      judged = dictionary;
      hasJudgedNull = false;
    }
    if (keys.rows().nulls() != null && !hasJudgedNull) {
      judge(Column.nulls(dictionary.type(), 1), dictionary.keyOfNull(), field, context);
      hasJudgedNull = true;
    }
    int[] rows = keys.rows().keys();
    return Arrays.copyOf(rows, sift(rows, keys.rows().size(), verdicts));
  }

  private void judge(Column stored, int firstKey, FieldSource field, Context context) {
    if (stored.size() > 0) {
      Column values = field.convert(stored, letPass(firstKey));
      for (int key : test.mayPass(Batch.of(values.size(), List.of(values)), context)) {
        verdicts[firstKey + key] = 1;
      }
    }
  }

  /** A bad value is not known to fail the test, so its rows go on to be rejected. */
  private Conversion.Faults letPass(int firstKey) {
    return (key, cause) -> verdicts[firstKey + key] = 1;
  }

  /** Overwrites the first keys with the indexes of those that pass, and returns how many do. */
  private static int sift(int[] keys, int size, byte[] verdicts) {
    int count = 0;
    for (int row = 0; row < size; row++) {
      int verdict = verdicts[keys[row]];
      keys[count] = row;
      count += verdict;
    }
    return count;
  }
}
