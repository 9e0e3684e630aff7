package dev.millrace.transforms.tablelookup;

import dev.millrace.api.data.BytesColumn;
import java.util.Arrays;

/** One row's key, as bytes that are equal for equal values. */
record EncodedKey(byte[] bytes) implements Comparable<EncodedKey> {
  static EncodedKey of(BytesColumn keys, int row) {
    return new EncodedKey(Arrays.copyOfRange(keys.data(), keys.start(row), keys.end(row)));
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof EncodedKey key && Arrays.equals(bytes, key.bytes);
  }

  /** The usual multiplier, 31, gives one hash to many neighbouring integers. */
  @Override
  public int hashCode() {
    int hash = 0;
    for (byte next : bytes) {
      hash = hash * 257 + next;
    }
    return hash;
  }

  /** Keeps a hash map quick even if many keys share a hash. */
  @Override
  public int compareTo(EncodedKey other) {
    return Arrays.compare(bytes, other.bytes);
  }
}
