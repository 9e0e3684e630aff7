package dev.millrace.libraries.tables;

import dev.millrace.api.data.Batch;
import dev.millrace.api.data.BytesColumn;
import dev.millrace.api.key.KeyEncoder;
import java.util.BitSet;

/** Tells whether rows differ in some fields. Values are equal when they are equal as keys. */
public final class Differences {
  private Differences() {}

  /** Returns the rows at which two batches, with the same size and fields, differ. */
  public static BitSet between(Batch some, Batch others, KeyEncoder fields) {
    BytesColumn a = fields.encode(some);
    BytesColumn b = fields.encode(others);
    BitSet differing = new BitSet(a.size());
    for (int row = 0; row < a.size(); row++) {
      if (KeyEncoder.compare(
              a.data(), a.start(row), a.length(row), b.data(), b.start(row), b.length(row))
          != 0) {
        differing.set(row);
      }
    }
    return differing;
  }
}
