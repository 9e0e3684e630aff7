package dev.millrace.engine.position;

import dev.millrace.api.incremental.Position;
import dev.millrace.engine.file.FileOverlap;
import dev.millrace.engine.position.PositionHeader.Line;

/** Sees that two sources which are written differently give some of the same rows. */
final class SourceOverlap {
  private SourceOverlap() {}

  /** Queries that each have a condition of their own may well take different rows of a table. */
  static boolean between(PositionIdentity identity, StoredPosition other) {
    PositionHeader now = identity.header;
    PositionHeader then = other.header();
    if (then.agrees(now, Line.DIGEST)) {
      return true;
    } else if (now.has(Line.CURSOR) || then.has(Line.CURSOR)) {
      return now.has(Line.READS)
          && then.agrees(now, Line.READS)
          && (!then.has(Line.CONDITION)
              || !now.has(Line.CONDITION)
              || then.agrees(now, Line.CONDITION));
    }
    Position loaded = other.read();
    return loaded != null && FileOverlap.between(identity.source, loaded);
  }
}
