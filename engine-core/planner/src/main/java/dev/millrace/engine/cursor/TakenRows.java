package dev.millrace.engine.cursor;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.run.Failure;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The details of a cursor's position: a header, and then the sorted hashes of some rows. */
final class TakenRows {
  private static final int VERSION = 1;

  /**
   * Says what the hashes are.
   *
   * @param floor all rows that were taken from this value up have a hash; those below count as
   *     taken
   * @param floorIsTaken whether the rows at the floor count as taken too
   * @param identity the fields that were hashed
   * @param newest hashes of all the fields of the last rows, by which a source is known again
   * @param lastRow hashes of each value of the row at the position, if its key may be used again
   */
  record Header(
      @Nullable CursorScale scale,
      @Nullable String floor,
      boolean floorIsTaken,
      List<String> identity,
      List<Long> newest,
      List<Long> lastRow) {
    byte[] bytes() throws IOException {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      DataOutputStream out = new DataOutputStream(bytes);
      out.writeByte(VERSION);
      write(out, scale == null ? null : scale.name());
      write(out, floor);
      out.writeBoolean(floorIsTaken);
      out.writeInt(identity.size());
      for (String name : identity) {
        write(out, name);
      }
      for (List<Long> hashes : List.of(newest, lastRow)) {
        out.writeInt(hashes.size());
        for (long hash : hashes) {
          out.writeLong(hash);
        }
      }
      return bytes.toByteArray();
    }
  }

  final Header header;
  private final LongBuffer hashes;
  private final BitSet met = new BitSet();

  TakenRows(byte[] details) {
    if (details.length == 0) {
      header = new Header(null, null, false, List.of(), List.of(), List.of());
      hashes = LongBuffer.allocate(0);
      return;
    }
    ByteBuffer in = ByteBuffer.wrap(details);
    if (in.get() != VERSION) {
      throw new Failure("a later release of Millrace has kept its position; use that one");
    }
    String scale = read(in);
    String floor = read(in);
    boolean floorIsTaken = in.get() != 0;
    List<String> identity = new ArrayList<>();
    for (int left = in.getInt(); left > 0; left--) {
      identity.add(String.valueOf(read(in)));
    }
    header =
        new Header(
            scale == null ? null : CursorScale.valueOf(scale),
            floor,
            floorIsTaken,
            identity,
            readHashes(in),
            readHashes(in));
    hashes = in.asLongBuffer();
  }

  private static void write(DataOutputStream out, @Nullable String text) throws IOException {
    byte[] bytes = text == null ? new byte[0] : text.getBytes(UTF_8);
    out.writeInt(text == null ? -1 : bytes.length);
    out.write(bytes);
  }

  private static @Nullable String read(ByteBuffer in) {
    int length = in.getInt();
    if (length < 0) {
      return null;
    }
    byte[] bytes = new byte[length];
    in.get(bytes);
    return new String(bytes, UTF_8);
  }

  private static List<Long> readHashes(ByteBuffer in) {
    List<Long> hashes = new ArrayList<>();
    for (int left = in.getInt(); left > 0; left--) {
      hashes.add(in.getLong());
    }
    return hashes;
  }

  boolean isEmpty() {
    return hashes.limit() == 0;
  }

  /** Ticks off one row with a hash, and returns false if there is none left. Equal rows count. */
  boolean meet(long hash) {
    int low = 0;
    // The ticks of equal hashes go from the first to the last, so the search can pass them too.
    for (int high = hashes.limit(); low < high; ) {
      int middle = (low + high) >>> 1;
      long found = hashes.get(middle);
      if (found < hash || (found == hash && met.get(middle))) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    boolean isThere = low < hashes.limit() && hashes.get(low) == hash;
    if (isThere) {
      met.set(low);
    }
    return isThere;
  }

  int countUnmet() {
    return hashes.limit() - met.cardinality();
  }

  void forEachUnmet(LongConsumer action) {
    for (int at = met.nextClearBit(0); at < hashes.limit(); at = met.nextClearBit(at + 1)) {
      action.accept(hashes.get(at));
    }
  }
}
