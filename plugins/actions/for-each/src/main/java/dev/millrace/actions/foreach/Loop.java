package dev.millrace.actions.foreach;

import dev.millrace.api.action.ActionContext;
import dev.millrace.api.call.Call;
import dev.millrace.api.call.Callee;
import dev.millrace.api.call.Handover;
import dev.millrace.api.call.RowSet;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.calls.RowCalls;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One attempt at all the rows that earlier attempts have not done. */
final class Loop {
  /** What the rows that are done have set. */
  private static final class Values {
    Handover values = Handover.NOTHING;
  }

  private final RowCalls calls;
  private final boolean keepsGoing;
  private final ActionContext context;

  /** By row number. Rows after one that failed may be done, so a count would not do. */
  private final BitSet done;

  private final Values set;

  private @Nullable Failure firstFailure;
  private int failures;

  Loop(RowCalls calls, boolean keepsGoing, ActionContext context) {
    this.calls = calls;
    this.keepsGoing = keepsGoing;
    this.context = context;
    done = context.acrossAttempts(BitSet.class, BitSet::new);
    set = context.acrossAttempts(Values.class, Values::new);
  }

  /** Returns what comes out of one run: only the values with a reach. */
  static Handover leaving(Callee callee, Handover handover) {
    return callee.isWorkflow() ? handover.withRows(null) : handover.outward();
  }

  void run(RowSet rows) throws IOException {
    List<String> keys = RowKeys.of(rows, calls.passedColumns());
    context.expect(keys);
    int number =
        calls.forEach(rows, (row, call) -> runRow(row, keys.get(row - 1), call), this::failed);
    if (firstFailure != null) {
      throw new Failure(
          "%s of %s rows failed, first %s".formatted(failures, number, firstFailure.getMessage()),
          firstFailure.getCause());
    }
    context.handOn(set.values);
  }

  private void runRow(int number, String key, Call call) throws IOException {
    if (!done.get(number)) {
      try (Handover handover = context.call(call, key)) {
        set.values = set.values.then(leaving(calls.callee(), handover));
        done.set(number);
      }
    }
  }

  private void failed(Failure failure) {
    if (!keepsGoing) {
      throw failure;
    }
    context.log(String.valueOf(failure.getMessage()));
    if (failures++ == 0) {
      firstFailure = failure;
    }
  }
}
