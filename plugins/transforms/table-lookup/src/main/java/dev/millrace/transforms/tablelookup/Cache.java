package dev.millrace.transforms.tablelookup;

import dev.millrace.api.run.Memory;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One copy's answers, within the memory budget. Those that were used longest ago go first. */
final class Cache {
  /** Roughly what an entry, its key and its answer take before their contents. */
  private static final int ENTRY_BYTES = 200;

  private static final int RESERVED_AT_ONCE = 64 * 1024;

  private final Map<EncodedKey, Answer> answers = new LinkedHashMap<>(16, 0.75f, true);
  private final Memory memory;
  private long version;
  private long reserved;
  private long used;

  Cache(Memory memory) {
    this.memory = memory;
  }

  /** Forgets everything if the database has changed. Any write may reach the table by a trigger. */
  void expire(long currentVersion) {
    if (version != currentVersion) {
      version = currentVersion;
      answers.clear();
      used = 0;
    }
  }

  @Nullable Answer get(EncodedKey key) {
    return answers.get(key);
  }

  /** Keeps the answer for a new key, if there is room. */
  void put(EncodedKey key, Answer answer) {
    long needed = bytes(key, answer);
    if (used + needed > reserved && memory.tryReserve(needed + RESERVED_AT_ONCE)) {
      reserved += needed + RESERVED_AT_ONCE;
    }
    if (needed > reserved) {
      return;
    }
    Iterator<Map.Entry<EncodedKey, Answer>> oldest = answers.entrySet().iterator();
    while (used + needed > reserved) {
      Map.Entry<EncodedKey, Answer> entry = oldest.next();
      used -= bytes(entry.getKey(), entry.getValue());
      oldest.remove();
    }
    answers.put(key, answer);
    used += needed;
  }

  private static long bytes(EncodedKey key, Answer answer) {
    return ENTRY_BYTES + key.bytes().length + answer.bytes();
  }
}
