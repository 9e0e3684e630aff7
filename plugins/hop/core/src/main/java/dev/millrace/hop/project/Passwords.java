package dev.millrace.hop.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Refusal;
import dev.millrace.hop.file.Unsupported;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * Undoes the disguise under which Hop saves a password: an exclusive or with a number that everyone
 * knows.
 */
public final class Passwords {
  /** The number, unless a variable gives another. */
  public static final String USUAL_SEED = "0933910847463829827159347601486730416058";

  private static final String SEED = "HOP_TWO_WAY_PASSWORD_ENCODER_SEED";
  private static final String MARK = "Encrypted ";

  private Passwords() {}

  /** Returns whether a password is disguised. */
  public static boolean isDisguised(String saved) {
    return (saved + " ").startsWith(MARK);
  }

  /**
   * Returns the setting for a password, or null if it is empty. A saved translation takes it from
   * its own variable, or else from a parameter such as {@code OWNER_PASSWORD}.
   */
  public static @Nullable Live setting(
      String written, String owner, String role, Variables variables) {
    String value = variables.peek(written);
    if (written.matches("\\$\\{[^}]*}") && !isDisguised(value)) {
      Variables.namesIn(written).stream()
          .filter(name -> !Secrets.isNamedLikeOne(name))
          .forEach(variables::withhold);
      return variables.live(written);
    }
    String plain =
        plain(value, variables.isSet(SEED) ? variables.peek("${" + SEED + "}") : USUAL_SEED);
    String name =
        owner.replaceAll("[^\\p{L}\\p{N}]", "_").replaceFirst("^(?=\\p{N})", "_") + "_" + role;
    return plain.isEmpty() ? null : variables.secret(name, plain);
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
