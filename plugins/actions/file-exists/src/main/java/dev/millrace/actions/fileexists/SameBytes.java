package dev.millrace.actions.fileexists;

import dev.millrace.api.file.FileProblem;
import dev.millrace.api.file.Location;
import dev.millrace.api.file.Storage;
import dev.millrace.api.run.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Optional;

/** Compares two files. */
final class SameBytes {
  private static final int PIECE = 1 << 16;

  private SameBytes() {}

  /** Returns nothing if both are there with the same bytes, and otherwise what is so. */
  static Optional<String> objection(Location one, Storage first, Location other, Storage second) {
    try {
      Storage.Entry a = first.stat(one.address()).orElse(null);
      Storage.Entry b = second.stat(other.address()).orElse(null);
      if (a == null || a.isFolder()) {
        return Optional.of("there is no file " + one.name());
      } else if (b == null || b.isFolder()) {
        return Optional.of("there is no file " + other.name());
      }
      return same(first, a, second, b)
          ? Optional.empty()
          : Optional.of(one.name() + " differs from " + other.name());
    } catch (IOException e) {
      throw new Failure(
          "cannot compare " + one.name() + " with " + other.name() + ": " + FileProblem.reason(e),
          e);
    }
  }

  private static boolean same(Storage first, Storage.Entry a, Storage second, Storage.Entry b)
      throws IOException {
    boolean sized = !a.version().isEmpty() && !b.version().isEmpty();
    if (sized && (a.size() != b.size() || a.size() == 0)) {
      return a.size() == b.size();
    }
    try (InputStream one = first.read(a, 0, a.size());
        InputStream other = second.read(b, 0, b.size())) {
      for (long left = sized ? a.size() : Long.MAX_VALUE; left > 0; left -= PIECE) {
        int wanted = (int) Math.min(PIECE, left);
        byte[] piece = one.readNBytes(wanted);
        if (!Arrays.equals(piece, other.readNBytes(wanted))) {
          return false;
        } else if (piece.length < wanted) {
          break;
        }
      }
      return true;
    }
  }
}
