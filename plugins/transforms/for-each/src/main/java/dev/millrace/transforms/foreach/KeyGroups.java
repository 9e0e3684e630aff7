package dev.millrace.transforms.foreach;

import dev.millrace.api.Input;
import dev.millrace.api.Plan;
import dev.millrace.api.data.Batch;
import dev.millrace.api.data.LongColumn;
import dev.millrace.api.data.Type;
import dev.millrace.api.run.Context;
import dev.millrace.libraries.calls.RowGroups;
import dev.millrace.libraries.tables.KeyTable;
import dev.millrace.libraries.tables.KeyedBatch;
import dev.millrace.libraries.tables.KeyedInput;
import dev.millrace.libraries.tables.Pass;
import dev.millrace.libraries.tables.Tape;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * Brings the rows of each key together, in order of first appearance. Each row is marked with the
 * position of its key's first row, and the rows are sorted by that mark. Both steps can use the
 * disk, so neither the number of groups nor the size of one is limited.
 */
final class KeyGroups {
  private KeyGroups() {}

  /**
   * Returns the plan of a single copy, which must emit a group at the position of its first row.
   */
  static Plan plan(Input input, List<String> key, Function<Context, RowGroups.Receiver> receiver) {
    // With no key of its own, the outer pass gets every row and never spills.
    KeyedInput whole = KeyedInput.of(input, List.of());
    KeyedInput keyed = KeyedInput.of(input.fields(), key);
    return Pass.plan(
        List.of(whole),
        pass -> {
          Tape all = pass.tape();
          for (Batch batch = pass.next(whole); batch != null; batch = pass.next(whole)) {
            all.add(batch);
          }
          MarkSort sort = new MarkSort(pass);
          pass.nest(keyed, all, inner -> mark(inner, keyed), sort::add);
          Tape sorted = sort.finish();
          try (RowGroups groups =
              new RowGroups(
                  input.fields(),
                  pass.context(),
                  (batch, row, first, size) -> batch.position(row) != first.position(0),
                  receiver.apply(pass.context()))) {
            for (Batch batch = sorted.next(); batch != null; batch = sorted.next()) {
              groups.add(batch);
            }
            groups.end();
          }
        });
  }

  private static void mark(Pass pass, KeyedInput input) throws IOException {
    KeyTable table = pass.table(Long.BYTES);
    long[] firsts = new long[0];
    int known = 0;
    for (Batch batch = pass.next(input); batch != null; batch = pass.next(input)) {
      KeyedBatch admitted = pass.admit(input, batch, table);
      if (firsts.length < table.size()) {
        firsts = Arrays.copyOf(firsts, table.capacity());
      }
      int[] ids = admitted.ids();
      LongColumn.Builder marks = new LongColumn.Builder(Type.INTEGER, ids.length);
      for (int row = 0; row < ids.length; row++) {
        if (ids[row] == known) {
          firsts[known++] = admitted.rows().position(row);
        }
        marks.add(firsts[ids[row]]);
      }
      pass.emit(admitted.rows().with(marks.build()));
    }
  }
}
