package dev.millrace.engine.run;

import dev.millrace.api.data.Batch;
import dev.millrace.api.run.BatchFunction;
import dev.millrace.api.run.Splits;
import dev.millrace.engine.flow.Worker;
import java.util.concurrent.TimeUnit;

/**
 * One copy's function, and how many rows it should get next. That starts at one and grows while the
 * work is quick, so a few slow rows spread over the copies, and their results move on soon.
 */
final class Pace implements Splits.Reader<Batch>, AutoCloseable {
  private static final long TARGET_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

  private final BatchFunction function;
  private int rows = 1;

  Pace(BatchFunction function) {
    this.function = function;
  }

  int rows() {
    return rows;
  }

  @Override
  public void read(Batch batch) throws Exception {
    long start = Worker.current().busyClock();
    function.process(batch);
    long fit = batch.size() * TARGET_NANOS / Math.max(1, Worker.current().busyClock() - start);
    rows = (int) Math.max(1, Math.min(fit, Math.max(rows, 2L * batch.size())));
  }

  /** Works through a batch that is this copy's alone, in pieces of the right size. */
  void readInPieces(Batch batch) throws Exception {
    for (int from = 0, to; from < batch.size(); from = to) {
      to = from + Math.min(rows, batch.size() - from);
      read(batch.copyRange(from, to));
    }
  }

  @Override
  public void close() throws Exception {
    Stage.closing(function).close();
  }
}
