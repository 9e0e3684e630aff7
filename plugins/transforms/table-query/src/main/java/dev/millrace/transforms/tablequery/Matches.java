package dev.millrace.transforms.tablequery;

import dev.millrace.api.data.Batch;
import dev.millrace.api.run.Context;
import dev.millrace.libraries.databases.query.ResultRows;
import dev.millrace.libraries.databases.query.Spool;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The result for one row, held until the session is free again. What exceeds a batch is on disk.
 */
final class Matches implements ResultRows.Receiver, Closeable {
  private final List<Batch> held = new ArrayList<>();
  private final Spool rest;
  private long room;
  private long rows;
  private @Nullable String fault;

  Matches(Context context) {
    rest = new Spool(context);
    room = context.batchBytes();
  }

  @Override
  public void accept(Batch batch) throws IOException {
    rows += batch.size();
    if (room > 0) {
      room -= batch.bytes();
      held.add(batch);
    } else {
      rest.accept(batch);
    }
  }

  @Override
  public void reject(ResultRows.Misfit misfit) {
    fail(misfit.cause() + "; to read it as it is, give it the type text under fields");
  }

  /** Notes why the row fails, unless that is known already. */
  void fail(String cause) {
    fault = fault == null ? cause : fault;
  }

  @Nullable String fault() {
    return fault;
  }

  long rows() {
    return rows;
  }

  void forEach(Consumer<Batch> reader) throws IOException {
    held.forEach(reader);
    rest.replay(
        new ResultRows.Receiver() {
          @Override
          public void accept(Batch batch) {
            reader.accept(batch);
          }

          @Override
          public void reject(ResultRows.Misfit misfit) {
            throw new IllegalStateException("no misfit is spooled");
          }
        },
        done -> {});
  }

  @Override
  public void close() throws IOException {
    rest.close();
  }
}
