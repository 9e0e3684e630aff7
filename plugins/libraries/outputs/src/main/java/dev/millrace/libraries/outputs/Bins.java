package dev.millrace.libraries.outputs;

import dev.millrace.api.data.Batch;
import dev.millrace.api.data.BatchCodec;
import dev.millrace.api.file.SpillFile;
import dev.millrace.api.run.Context;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Rows sorted into numbered bins, each in order of arrival. What memory cannot hold is on disk. */
final class Bins implements Closeable {
  /** A row's bin, its batch and its place there, and the same again while they are sorted. */
  private static final int BYTES_PER_ROW = 4 * Integer.BYTES;

  /** Takes the rows of a bin. */
  interface Receiver {
    void accept(Batch rows) throws Exception;
  }

  private final Context context;
  private final List<Batch> batches = new ArrayList<>();
  private final List<int[]> binsOfRows = new ArrayList<>();
  private final List<Run> runs = new ArrayList<>();
  private long reserved;
  private long unreserved;
  private @Nullable SpillFile disk;
  private @Nullable Sorted held;

  Bins(Context context) {
    this.context = context;
  }

  void add(Batch batch, int[] bins) throws IOException {
    batches.add(batch);
    binsOfRows.add(bins);
    long bytes = batch.bytes() + (long) BYTES_PER_ROW * bins.length;
    if (context.memory().tryReserve(bytes)) {
      reserved += bytes;
    } else if ((unreserved += bytes) >= context.batchBytes()) {
      spill();
    }
  }

  private void spill() throws IOException {
    SpillFile file = disk == null ? context.spillFile() : disk;
    disk = file;
    long start = file.size();
    Sorted sorted = new Sorted();
    for (int bin = 0; bin < sorted.bins(); bin++) {
      for (Batch rows = sorted.next(bin); rows != null; rows = sorted.next(bin)) {
        file.append(ByteBuffer.allocate(Integer.BYTES).putInt(bin).array(), 0, Integer.BYTES);
        BatchCodec.append(file, rows);
      }
    }
    runs.add(new Run(file, start));
    batches.clear();
    binsOfRows.clear();
    context.memory().release(reserved);
    reserved = 0;
    unreserved = 0;
  }

  /** Gives up the rows of a bin. Bins are drained in order, after the last row has been added. */
  void drain(int bin, Receiver receiver) throws Exception {
    for (Run run : runs) {
      while (run.bin == bin) {
        receiver.accept(run.next());
        context.checkCancelled();
      }
    }
    Sorted sorted = held == null ? new Sorted() : held;
    held = sorted;
    for (Batch rows = sorted.next(bin); rows != null; rows = sorted.next(bin)) {
      receiver.accept(rows);
      context.checkCancelled();
    }
  }

  @Override
  public void close() throws IOException {
    if (disk != null) {
      disk.close();
    }
  }

  /** The rows in memory, in the order of their bins: a counting sort. */
  private final class Sorted {
    private final int[] ends;
    private final int[] sources;
    private final int[] rows;
    private int at;

    Sorted() {
      int last = binsOfRows.stream().flatMapToInt(IntStream::of).max().orElse(-1);
      ends = new int[last + 2];
      binsOfRows.stream().flatMapToInt(IntStream::of).forEach(bin -> ends[bin + 1]++);
      for (int bin = 1; bin < ends.length; bin++) {
        ends[bin] += ends[bin - 1];
      }
      sources = new int[ends[last + 1]];
      rows = new int[sources.length];
      for (int source = 0; source < batches.size(); source++) {
        int[] bins = binsOfRows.get(source);
        for (int row = 0; row < bins.length; row++) {
          int place = ends[bins[row]]++;
          sources[place] = source;
          rows[place] = row;
        }
      }
    }

    int bins() {
      return ends.length - 1;
    }

    @Nullable Batch next(int bin) {
      if (bin >= bins() || at == ends[bin]) {
        return null;
      }
      int from = at;
      List<Batch> used = new ArrayList<>();
      int[] picks = new int[Math.min(ends[bin] - from, context.batchRows())];
      for (long bytes = 0; at < from + picks.length && bytes < context.batchBytes(); at++) {
        if (at == from || sources[at] != sources[at - 1]) {
          used.add(batches.get(sources[at]));
        }
        picks[at - from] = used.size() - 1;
        bytes += batches.get(sources[at]).bytes(rows[at]);
      }
      return Batch.gather(used, picks, Arrays.copyOfRange(rows, from, at), at - from);
    }
  }

  /** What one spill wrote: batches in the order of their bins, each after its bin's number. */
  private static final class Run {
    private final SpillFile file;
    private final long end;
    private long position;
    private int bin;

    Run(SpillFile file, long start) throws IOException {
      this.file = file;
      this.end = file.size();
      position = start;
      readBin();
    }

    Batch next() throws IOException {
      BatchCodec.Stored stored = BatchCodec.read(file, position + Integer.BYTES);
      position = stored.end();
      readBin();
      return stored.batch();
    }

    private void readBin() throws IOException {
      if (position == end) {
        bin = -1;
      } else {
        byte[] number = new byte[Integer.BYTES];
        file.read(position, number, 0, number.length);
        bin = ByteBuffer.wrap(number).getInt();
      }
    }
  }
}
