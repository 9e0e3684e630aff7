package dev.millrace.api.call;

import dev.millrace.api.data.Batch;
import dev.millrace.api.data.BatchCodec;
import dev.millrace.api.data.Field;
import dev.millrace.api.file.SpillFile;
import dev.millrace.api.run.Context;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** A set of rows that one thread fills before any reads it. Past a megabyte, it is on disk. */
public final class RowStore implements RowSet {
  private static final long MOST_BYTES_HELD = 1 << 20;

  /** Makes a temporary file, as {@link Context#spillFile} does. */
  @FunctionalInterface
  public interface Disk {
    /** Returns a new one. */
    SpillFile open() throws IOException;
  }

  private final List<Field> fields;
  private final Disk disk;
  private final List<Batch> held = new ArrayList<>();
  private long bytes;
  private @Nullable SpillFile file;

  /** Makes an empty store. */
  public RowStore(List<Field> fields, Disk disk) {
    this.fields = List.copyOf(fields);
    this.disk = disk;
  }

  /** Adds rows at the end. */
  public synchronized void add(Batch batch) throws IOException {
    if (batch.size() == 0) {
      return;
    }
    bytes += batch.bytes();
    if (bytes <= MOST_BYTES_HELD) {
      held.add(batch.withoutPositions());
      return;
    }
    if (file == null) {
      file = disk.open();
    }
    BatchCodec.append(file, batch.withoutPositions());
  }

  @Override
  public List<Field> fields() {
    return fields;
  }

  @Override
  public synchronized Reader read() {
    return new Reader() {
      private final Iterator<Batch> first = held.iterator();
      private long position;

      @Override
      public @Nullable Batch next() throws IOException {
        if (first.hasNext()) {
          return first.next();
        } else if (file == null || position == file.size()) {
          return null;
        }
        synchronized (RowStore.this) {
          BatchCodec.Stored stored = readAside(file, position);
          position = stored.end();
          return stored.batch();
        }
      }
    };
  }

  /**
   * An interrupt of the thread that reads a file closes it. A reader may be a pipeline that is
   * being stopped, while others still need the rows.
   */
  private static BatchCodec.Stored readAside(SpillFile file, long position) throws IOException {
    FutureTask<BatchCodec.Stored> read = new FutureTask<>(() -> BatchCodec.read(file, position));
    new Thread(read, "millrace stored rows").start();
    try {
      return read.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
    }
  }

  @Override
  public synchronized void close() throws IOException {
    if (file != null) {
      file.close();
    }
  }
}
