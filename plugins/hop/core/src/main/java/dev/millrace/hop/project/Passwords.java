package dev.millrace.hop.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Refusal;
import dev.millrace.hop.file.Unsupported;
import java.math.BigInteger;

/**
 * Undoes the disguise under which Hop saves a password: an exclusive or with a number that everyone
 * knows.
 */
public final class Passwords {
  /** The number, unless a variable gives another. */
  public static final String USUAL_SEED = "0933910847463829827159347601486730416058";

  private static final String MARK = "Encrypted ";

  private Passwords() {}

  /** Returns whether a password is disguised. */
  public static boolean isDisguised(String saved) {
    return (saved + " ").startsWith(MARK);
  }

  /** Returns a password as it is typed. */
  public static String plain(String saved) {
    return plain(saved, USUAL_SEED);
  }

  /** Like {@link #plain(String)}, with another number. */
  public static String plain(String saved, String seed) {
    if (saved.matches("(?s)AES2? .*")) {
      throw new Unsupported("a password that is encrypted with AES", "give it in a variable");
    } else if (!isDisguised(saved)) {
      return saved;
    }
    String digits = saved.substring(MARK.length() - 1).strip();
    if (digits.isEmpty()) {
      return "";
    } else if (!digits.matches("-?\\p{XDigit}+") || !seed.matches("\\d+")) {
      throw new Refusal("the obfuscated password is damaged; enter it again in Hop");
    }
    return new String(new BigInteger(digits, 16).xor(new BigInteger(seed)).toByteArray(), UTF_8);
  }
}
