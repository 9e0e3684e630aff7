package dev.millrace.engine.cursor;

import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Field;
import dev.millrace.api.incremental.Incremental;
import dev.millrace.api.incremental.Position;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Knows rows again by their hashes: those that earlier runs took, and those to hand on. */
final class RowMemory implements Closeable {
  final TakenRows taken;
  final SeenRows seen;
  final List<String> identity;
  private final FieldCursor cursor;
  private final boolean setByUser;
  private final RowHasher hasher;

  /** Differs from the other if the fields have changed, and is null if some have gone. */
  private final @Nullable RowHasher lastHasher;

  RowMemory(FieldCursor cursor, @Nullable Position last, @Nullable Context context) {
    this.cursor = cursor;
    setByUser = last != null && last.isSetByUser();
    taken = new TakenRows(last == null ? new byte[0] : last.details());
    seen = new SeenRows(context);
    TakenRows.Header header = taken.header;
    identity = cursor.identity();
    hasher = new RowHasher(cursor.fields, identity);
    boolean comparable =
        cursor.fields.stream().map(Field::name).toList().containsAll(header.identity());
    lastHasher =
        taken.isEmpty() || header.identity().equals(identity)
            ? hasher
            : comparable ? new RowHasher(cursor.fields, header.identity()) : null;
  }

  /** Returns whether rows are hashed as they were, so that the old hashes are of use later. */
  boolean hashesAsBefore() {
    return lastHasher == hasher;
  }

  /** Remembers the row too, unless its level is {@link SeenRows#NEVER}. */
  boolean isNew(Batch batch, int row, double level) {
    boolean mayBeTaken = !setByUser && !taken.isEmpty();
    if (level == SeenRows.NEVER && !mayBeTaken) {
      return true;
    }
    long hash = hasher.hash(batch, row);
    if (level != SeenRows.NEVER) {
      seen.add(level, hash);
    }
    return !mayBeTaken || !wasTaken(batch, row, hash);
  }

  boolean isNewWithoutCursor(Batch batch, int row) {
    if (batch.column(cursor.index).isNull(row)) {
      if (cursor.settings.nulls() == Incremental.NullCursors.FAIL) {
        throw new Failure(
            "a row has no %s; give it one, or set nulls to once or skip"
                .formatted(cursor.field().name()));
      } else if (cursor.settings.nulls() == Incremental.NullCursors.SKIP) {
        return false;
      }
    }
    long hash = hasher.hash(batch, row);
    seen.add(SeenRows.ALWAYS, hash);
    return !wasTaken(batch, row, hash);
  }

  private boolean wasTaken(Batch batch, int row, long hash) {
    if (lastHasher == null && !setByUser) {
      throw new Failure(
          "it knows the rows that it has taken by the fields %s, and some of these have gone; to go on after its position, give that to `millrace state --set`"
              .formatted(String.join(", ", taken.header.identity())));
    }
    return lastHasher != null
        && taken.meet(lastHasher == hasher ? hash : lastHasher.hash(batch, row));
  }

  boolean isNewReject(String record) {
    long hash = hasher.hash(record);
    seen.add(SeenRows.ALWAYS, hash);
    return !taken.meet(hash);
  }

  @Override
  public void close() throws IOException {
    seen.close();
  }
}
