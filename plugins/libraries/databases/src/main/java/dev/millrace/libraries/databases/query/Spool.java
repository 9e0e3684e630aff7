package dev.millrace.libraries.databases.query;

import dev.millrace.api.data.Batch;
import dev.millrace.api.data.BatchCodec;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.Type;
import dev.millrace.api.file.SpillFile;
import dev.millrace.api.run.Context;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Keeps a whole result on disk, with its misfits in their places. */
public final class Spool implements ResultRows.Receiver, Closeable {
  /** Comes before each batch: the number of a misfit's row, or this for rows that fit. */
  private static final long FITTING = 0;

  private final Context context;
  private @Nullable SpillFile file;

  /** Starts one. It makes no file until a row comes. */
  public Spool(Context context) {
    this.context = context;
  }

  @Override
  public void accept(Batch batch) throws IOException {
    write(FITTING, batch);
  }

  @Override
  public void reject(ResultRows.Misfit misfit) throws IOException {
    List<String> texts = new ArrayList<>(misfit.values());
    texts.add(misfit.cause());
    write(misfit.row(), Batch.of(texts.size(), List.of(Column.of(Type.TEXT, texts))));
  }

  private void write(long row, Batch batch) throws IOException {
    if (file == null) {
      file = context.spillFile();
    }
    file.append(ByteBuffer.allocate(Long.BYTES).putLong(row).array(), 0, Long.BYTES);
    BatchCodec.append(file, batch);
  }

  /** Gives out what was taken, in the same order. */
  public void replay(ResultRows.Receiver receiver, DoubleConsumer progress) throws IOException {
    for (long at = 0; file != null && at < file.size(); ) {
      byte[] number = new byte[Long.BYTES];
      file.read(at, number, 0, number.length);
      long row = ByteBuffer.wrap(number).getLong();
      BatchCodec.Stored stored = BatchCodec.read(file, at + number.length);
      Batch batch = stored.batch();
      at = stored.end();
      if (row == FITTING) {
        receiver.accept(batch);
      } else {
        receiver.reject(misfit(row, batch.column(0)));
      }
      progress.accept((double) at / file.size());
    }
  }

  private static ResultRows.Misfit misfit(long row, Column column) {
    List<String> texts =
        IntStream.range(0, column.size()).mapToObj(at -> String.valueOf(column.get(at))).toList();
    int last = texts.size() - 1;
    return new ResultRows.Misfit(row, texts.subList(0, last), texts.get(last));
  }

  @Override
  public void close() throws IOException {
    if (file != null) {
      file.close();
    }
  }
}
