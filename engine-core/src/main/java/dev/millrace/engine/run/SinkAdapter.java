package dev.millrace.engine.run;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.data.Batch;
import dev.millrace.api.run.BatchFunction;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Opener;
import dev.millrace.api.run.Sink;
import dev.millrace.engine.flow.Step;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** A sink as batch functions: each encodes a batch, and leaves the writing to be done in order. */
final class SinkAdapter<C> implements Opener<Opener<BatchFunction>> {
  private final Sink<C> sink;
  private final InTurnStage stage;

  /** Used only by the thread that sends. */
  private Sink.@Nullable Writer<C> writer;

  SinkAdapter(Sink<C> sink, InTurnStage stage) {
    this.sink = sink;
    this.stage = stage;
  }

  /** Keeps the writer open while the steps that use it run. */
  void writeDuring(Context context, Step steps) throws Exception {
    Sink.Writer<C> opened = sink.writer(context);
    writer = opened;
    try (AutoCloseable unused = Stage.closing(opened)) {
      steps.run();
      context.checkCancelled();
      timed(opened::finish);
    }
  }

  @Override
  public Opener<BatchFunction> open(Context first) {
    return context -> new Encoding(sink.encoder(context), (CopyContext) context);
  }

  private void timed(Step step) throws Exception {
    long start = System.nanoTime();
    step.run();
    stage.meter.writing.addAndGet(System.nanoTime() - start);
  }

  private final class Encoding implements BatchFunction, AutoCloseable {
    private final Sink.Encoder<C> encoder;
    private final CopyContext context;

    Encoding(Sink.Encoder<C> encoder, CopyContext context) {
      this.encoder = encoder;
      this.context = context;
    }

    @Override
    public void process(Batch batch) throws Exception {
      BitSet rejected = new BitSet();
      context.errors().listen(position -> rejected.set((int) (position - batch.position(0))));
      C encoded = encoder.encode(batch);
      stage.inOrder(
          context, () -> timed(() -> requireNonNull(writer).write(encoded)), batch.bytes());
      if (rejected.isEmpty()) {
        context.emit(batch);
      } else {
        rejected.flip(0, batch.size());
        context.emit(batch.take(rejected.stream().toArray(), rejected.cardinality()));
      }
    }

    @Override
    public void close() throws Exception {
      Stage.closing(encoder).close();
    }
  }
}
