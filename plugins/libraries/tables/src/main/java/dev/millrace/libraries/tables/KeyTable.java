package dev.millrace.libraries.tables;

import dev.millrace.api.data.BytesColumn;
import dev.millrace.api.key.KeyEncoder;
import dev.millrace.api.run.Memory;
import java.util.Arrays;

/**
 * Gives keys the ids 0, 1, 2 and so on, in the order of their first appearance. When memory is
 * refused it <em>freezes</em>: it admits no key ever again. It always admits the first few.
 *
 * <p>All keys must come from {@link KeyEncoder}s of the same types.
 */
public final class KeyTable {
  /** The id of a key that the table does not hold. */
  public static final int ABSENT = -1;

  private static final int ASSURED_KEYS = 4;
  private static final int MOST_KEYS = 1 << 29;
  private static final int SLOTS_PER_KEY = 2;
  private static final int OWN_BYTES_PER_KEY = (SLOTS_PER_KEY + 1) * Long.BYTES;

  private final Memory memory;
  private final long assuredBytes;
  private final long bytesPerKey;
  private final KeyHash hash;
  private KeyPages pages = new KeyPages();

  /** Half a hash above the id plus one; zero is a free slot. */
  private long[] slots = new long[SLOTS_PER_KEY * ASSURED_KEYS];

  /** By id: a short key itself, or else its address in the pages. */
  private long[] words = new long[ASSURED_KEYS];

  private int size;
  private boolean frozen;
  private long used;
  private long reserved;

  KeyTable(Memory memory, long assuredBytes, long callerBytesPerKey, KeyHash hash) {
    this.memory = memory;
    this.assuredBytes = assuredBytes;
    this.bytesPerKey = OWN_BYTES_PER_KEY + callerBytesPerKey;
    this.hash = hash;
    this.used = bytesPerKey * ASSURED_KEYS;
  }

  /** Returns the number of keys, which is the next id. */
  public int size() {
    return size;
  }

  /** Returns the keys that memory is reserved for, which is the length to give arrays by id. */
  public int capacity() {
    return words.length;
  }

  /** Returns whether new keys are turned away. */
  public boolean isFrozen() {
    return frozen;
  }

  /** Returns each key's id, admitting new keys; {@link #ABSENT} for those that are turned away. */
  public int[] assign(BytesColumn keys) {
    int[] hashes = hashes(keys);
    int[] ids = inFirstSlots(keys, hashes);
    for (int row = 0; row < ids.length; row++) {
      if (ids[row] == ABSENT) {
        int id = idIn(slots[slotOf(keys, row, hashes[row])]);
        ids[row] = id == ABSENT ? admit(keys, row, hashes[row]) : id;
      }
    }
    return ids;
  }

  /** Returns each key's id, or {@link #ABSENT}. It admits none. */
  public int[] find(BytesColumn keys) {
    int[] hashes = hashes(keys);
    int[] ids = inFirstSlots(keys, hashes);
    for (int row = 0; row < ids.length; row++) {
      if (ids[row] == ABSENT) {
        ids[row] = idIn(slots[slotOf(keys, row, hashes[row])]);
      }
    }
    return ids;
  }

  /**
   * Counts more bytes as held by the caller. If the budget does not cover them, they still count,
   * the table freezes, and this returns false.
   */
  public boolean reserve(long bytes) {
    boolean covered = covers(used + bytes);
    used += bytes;
    frozen |= !covered && size > 0;
    return covered;
  }

  /** Takes back bytes that {@link #reserve} counted. A frozen table stays frozen. */
  public void release(long bytes) {
    used -= bytes;
  }

  /** Forgets every key, gives back all memory, and stays frozen. */
  public void discard() {
    memory.release(reserved);
    used = 0;
    reserved = 0;
    slots = new long[1];
    words = new long[0];
    pages = new KeyPages();
    size = 0;
    frozen = true;
  }

  private int[] hashes(BytesColumn keys) {
    int[] hashes = new int[keys.size()];
    for (int row = 0; row < hashes.length; row++) {
      hashes[row] = (int) hash.of(keys.data(), keys.start(row), keys.end(row));
    }
    return hashes;
  }

  /** Finds most keys, in loops whose loads do not wait for each other, so cache misses overlap. */
  private int[] inFirstSlots(BytesColumn keys, int[] hashes) {
    int[] ids = new int[hashes.length];
    int mask = slots.length - 1;
    for (int row = 0; row < ids.length; row++) {
      long first = slots[hashes[row] & mask];
      long second = slots[(hashes[row] + 1) & mask];
      ids[row] = idIfHashed(first, hashes[row]) & idIfHashed(second, hashes[row]);
    }
    for (int row = 0; row < ids.length; row++) {
      if (ids[row] != ABSENT && !holds(ids[row], keys, row)) {
        ids[row] = ABSENT;
      }
    }
    return ids;
  }

  /** Has no branch to mispredict. ABSENT is all ones, so "and" picks the id from two results. */
  private static int idIfHashed(long slot, int keyHash) {
    int difference = hashIn(slot) ^ keyHash;
    return idIn(slot) | ((difference | -difference) >> 31);
  }

  /** Returns the slot that holds a key, or else the free one where it belongs. */
  private int slotOf(BytesColumn keys, int row, int keyHash) {
    int mask = slots.length - 1;
    int at = keyHash & mask;
    while (slots[at] != 0 && !(hashIn(slots[at]) == keyHash && holds(idIn(slots[at]), keys, row))) {
      at = (at + 1) & mask;
    }
    return at;
  }

  private boolean holds(int id, BytesColumn keys, int row) {
    int length = keys.length(row);
    long word = words[id];
    return length < Long.BYTES
        ? word == KeyHash.word(keys.data(), keys.start(row), length)
        : word < 0 && pages.holds(word, keys.data(), keys.start(row), length);
  }

  private int admit(BytesColumn keys, int row, int keyHash) {
    int length = keys.length(row);
    if (frozen || !makeRoom(length < Long.BYTES ? 0 : pages.growthFor(length))) {
      frozen = true;
      return ABSENT;
    }
    words[size] =
        length < Long.BYTES
            ? KeyHash.word(keys.data(), keys.start(row), length)
            : pages.add(keys.data(), keys.start(row), length);
    place(((long) keyHash << Integer.SIZE) | (size + 1));
    return size++;
  }

  private boolean makeRoom(int pageBytes) {
    if (size == words.length) {
      // The old slots live on while the new ones fill.
      long growth = bytesPerKey * size;
      if (size == MOST_KEYS || !covers(used + growth + (long) Long.BYTES * slots.length)) {
        return false;
      }
      used += growth;
      grow();
    }
    if (pageBytes > 0 && !covers(used + pageBytes) && size >= ASSURED_KEYS) {
      return false;
    }
    used += pageBytes;
    return true;
  }

  private void grow() {
    words = Arrays.copyOf(words, 2 * size);
    long[] old = slots;
    slots = new long[SLOTS_PER_KEY * words.length];
    for (long slot : old) {
      if (slot != 0) {
        place(slot);
      }
    }
  }

  private void place(long slot) {
    int mask = slots.length - 1;
    int at = hashIn(slot) & mask;
    while (slots[at] != 0) {
      at = (at + 1) & mask;
    }
    slots[at] = slot;
  }

  private boolean covers(long bytes) {
    long lacking = bytes - assuredBytes - reserved;
    if (lacking > 0 && !memory.tryReserve(lacking)) {
      return false;
    }
    reserved += Math.max(0, lacking);
    return true;
  }

  private static int hashIn(long slot) {
    return (int) (slot >>> Integer.SIZE);
  }

  private static int idIn(long slot) {
    return (int) slot - 1;
  }
}
