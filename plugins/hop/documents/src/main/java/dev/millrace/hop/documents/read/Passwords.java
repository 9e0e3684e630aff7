package dev.millrace.hop.documents.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;

/** Undoes the disguise under which Hop saves a password. */
public final class Passwords {
  private static final String MARK = "Encrypted ";
  private static final BigInteger SEED = new BigInteger("0933910847463829827159347601486730416058");

  private Passwords() {}

  /** Returns a password as it is typed. */
  public static String plain(String saved) {
    if (saved.strip().equals(MARK.strip())) {
      return "";
    }
    return saved.matches(MARK + "-?\\p{XDigit}+")
        ? new String(
            new BigInteger(saved.substring(MARK.length()), 16).xor(SEED).toByteArray(), UTF_8)
        : saved;
  }
}
