package dev.millrace.libraries.outputs;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Reads and writes bytes eight at a time, as a word whose lowest byte comes first. */
public final class Words {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private Words() {}

  /** Returns the word that starts at a place. */
  public static long get(byte[] bytes, int at) {
    return (long) WORDS.get(bytes, at);
  }

  /** Writes a whole word, of which only the first bytes count, and returns where those end. */
  public static int put(long word, int length, byte[] out, int at) {
    WORDS.set(out, at, word);
    return at + length;
  }
}
