package dev.millrace.transforms.sortedmerge;

import dev.millrace.api.data.Batch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** The rows of one output batch, listed by the serial step and then gathered by a copy. */
final class Picks implements Supplier<Batch> {
  private static final int FIRST_CAPACITY = 64;

  private final int mostRows;
  private final List<Batch> sources = new ArrayList<>();
  private int[] picks = new int[FIRST_CAPACITY];
  private int[] rows = new int[FIRST_CAPACITY];
  private int count;
  private long bytesLeft;

  Picks(int mostRows, int mostBytes) {
    this.mostRows = mostRows;
    this.bytesLeft = mostBytes;
  }

  boolean hasRoomFor(long width) {
    return count == 0 || (count < mostRows && width <= bytesLeft);
  }

  /** Returns a batch's number among the sources, and adds it unless the guess is that number. */
  int source(Batch batch, int guess) {
    if (guess < sources.size() && sources.get(guess) == batch) {
      return guess;
    }
    sources.add(batch);
    return sources.size() - 1;
  }

  void add(int source, int row, long width) {
    if (count == picks.length) {
      picks = Arrays.copyOf(picks, 4 * count);
      rows = Arrays.copyOf(rows, 4 * count);
    }
    picks[count] = source;
    rows[count++] = row;
    bytesLeft -= width;
  }

  @Override
  public Batch get() {
    return Batch.gather(sources, picks, rows, count);
  }
}
