package dev.millrace.transforms.sortedmerge;

import dev.millrace.api.Input;
import dev.millrace.api.data.Batch;
import dev.millrace.api.key.KeyEncoder;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Splits;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Picks rows in order through a knockout tournament between the hops.
 *
 * <p>A split ends where a hop's batch does. So rows never wait for a slow hop once their order is
 * known, and a split keeps alive only one batch that the hops have moved on from.
 */
final class Merger implements Splits.Splitter<Supplier<Batch>> {
  private final Cursor[] cursors;
  private final boolean shares;

  /** The winner at each node. Node n plays 2n against 2n + 1, and the hops are the last half. */
  private final int[] winners;

  private boolean started;
  private int open;

  Merger(List<Input> hops, KeyEncoder encoder) {
    cursors = new Cursor[hops.size()];
    shares = hops.get(0).isShare();
    winners = new int[2 * cursors.length];
    for (int hop = 0; hop < cursors.length; hop++) {
      cursors[hop] = new Cursor(hops.get(hop), encoder);
      winners[cursors.length + hop] = hop;
    }
    open = cursors.length;
  }

  @Override
  public @Nullable Supplier<Batch> next(Context context) {
    if (!started) {
      start(context);
    } else if (open > 0 && cursors[winners[1]].needsBatch()) {
      read(cursors[winners[1]], context);
      replay(winners[1]);
    }
    if (open == 0) {
      return null;
    }
    return open == 1 ? cursors[winners[1]].takeRest() : pick(context);
  }

  private void start(Context context) {
    started = true;
    for (Cursor cursor : cursors) {
      read(cursor, context);
    }
    for (int node = cursors.length - 1; node > 0; node--) {
      play(node);
    }
  }

  private void read(Cursor cursor, Context context) {
    cursor.read(context);
    if (cursor.isDone()) {
      open--;
    }
  }

  /** A hop that runs out of rows stays the winner, for the next call to read from it. */
  private Picks pick(Context context) {
    Picks picks = new Picks(context.batchRows(), context.batchBytes());
    while (true) {
      int hop = winners[1];
      if (!cursors[hop].giveRow(picks) || cursors[hop].needsBatch()) {
        return picks;
      }
      replay(hop);
    }
  }

  private void replay(int hop) {
    for (int node = (cursors.length + hop) / 2; node > 0; node /= 2) {
      play(node);
    }
  }

  private void play(int node) {
    int earlier = Math.min(winners[2 * node], winners[2 * node + 1]);
    int later = Math.max(winners[2 * node], winners[2 * node + 1]);
    winners[node] = goesFirst(cursors[earlier], cursors[later]) ? earlier : later;
  }

  private boolean goesFirst(Cursor earlier, Cursor later) {
    if (earlier.isDone() || later.isDone()) {
      return later.isDone();
    }
    int order = earlier.compareKeys(later);
    return order == 0 ? !shares || earlier.position() < later.position() : order < 0;
  }
}
