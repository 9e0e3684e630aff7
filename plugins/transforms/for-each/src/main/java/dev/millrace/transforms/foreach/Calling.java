package dev.millrace.transforms.foreach;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Refusal;
import dev.millrace.api.call.Call;
import dev.millrace.api.call.CallFailure;
import dev.millrace.api.call.Handover;
import dev.millrace.api.call.RowSet;
import dev.millrace.api.data.Batch;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.calls.RowCalls;
import dev.millrace.libraries.calls.RowGroups;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs the pipeline, and sends its rows to the main output or, if it failed, to the errors. */
record Calling(RowCalls calls, @Nullable HandedOnRows results, Context context) {
  /** Runs it for a batch of one row. */
  void forRow(Batch row) throws Exception {
    long position = row.position(0);
    Optional<String> fault =
        run(() -> calls.of(row, 0), () -> calls.nameOfRow(position + 1, row, 0), position);
    pass(row, fault);
  }

  /** Returns what runs it for each group. */
  RowGroups.Receiver forGroups(List<String> key) {
    return (first, last, group) -> {
      long position = first.position(0);
      Optional<String> fault =
          run(() -> calls.of(first, 0, group), () -> calls.nameOfGroup(key, first, 0), position);
      RowSet.Reader reader = group.read();
      for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
        pass(allAt(position, batch), fault);
      }
    };
  }

  /** Returns why the call failed, if the run can go on all the same. */
  private Optional<String> run(Supplier<Call> call, Supplier<String> name, long position)
      throws Exception {
    context.count("pipelines run", 1);
    Handover handover;
    try {
      handover = context.calls().inTransaction(call.get());
    } catch (Failure e) {
      String cause = name.get() + ": " + e.getMessage();
      if (!context.toleratesErrors()) {
        throw new Failure(cause, e);
      } else if (!(e instanceof CallFailure)) {
        throw new Failure(
            cause + "; it had worked in this run's transaction, so the run cannot go on without it",
            e);
      }
      return Optional.of(cause);
    }
    try (handover) {
      if (results != null && context.isRead(results.output())) {
        emitResults(results, requireNonNull(handover.rows()), name, position);
      }
      return Optional.empty();
    }
  }

  private void emitResults(HandedOnRows to, RowSet rows, Supplier<String> name, long position)
      throws IOException {
    List<Integer> columns;
    try {
      columns = to.columnsIn(rows.fields());
    } catch (Refusal misfit) {
      throw new Failure(name.get() + ": " + misfit.getMessage(), misfit);
    }
    RowSet.Reader reader = rows.read();
    for (Batch batch = reader.next(); batch != null; batch = reader.next()) {

      context.emit(to.output(), allAt(position, to.pick(batch, columns)));
    }
  }

  private void pass(Batch rows, Optional<String> fault) {
    if (fault.isEmpty()) {
      context.emit(rows);
      return;
    }
    for (int row = 0; row < rows.size(); row++) {
      context.reject(rows, row, fault.get());
    }
  }

  private static Batch allAt(long position, Batch batch) {
    long[] positions = new long[batch.size()];
    Arrays.fill(positions, position);
    return batch.at(positions);
  }
}
