package dev.millrace.engine.position;

import dev.millrace.api.incremental.Position;
import dev.millrace.api.incremental.PositionStore;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A position as it was found.
 *
 * @param text the header, as it is stored
 * @param store null if it is in a folder, which is then its place
 */
record StoredPosition(
    String id, String text, PositionHeader header, @Nullable PositionStore store, String place) {
  PositionFolder folder() {
    return new PositionFolder(Path.of(place));
  }

  /** Reads the rest of it. There is none after a reset. */
  @Nullable Position read() {
    return header.position(store == null ? folder().details(id) : store.details(id));
  }

  String kept() {
    return header.get(PositionHeader.Line.KEPT);
  }

  /** Returns whether it is a folder's copy of one that a database keeps. */
  boolean isCopy() {
    return store == null && header.has(PositionHeader.Line.TABLE);
  }
}
