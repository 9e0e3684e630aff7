package dev.millrace.hop.fields.adding;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.expressions.Arguments;
import dev.millrace.libraries.expressions.ExpressionFunction;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Functions that give random values. With a seed and a count of steps, they give what {@link
 * Random} would after those steps, so a row's values depend on its position alone.
 */
public final class Chance {
  // The generator that the documentation of Random lays down.
  private static final long MULTIPLIER = 0x5DEECE66DL;
  private static final long ADDEND = 11;

  private static final int MOST_BYTES = 1024;

  private Chance() {}

  private static Random generator(Arguments arguments) {
    if (arguments.size() == 0) {
      return ThreadLocalRandom.current();
    }
    long state = arguments.integer(0) ^ MULTIPLIER;
    long multiplier = MULTIPLIER;
    long addend = ADDEND;
    // Each turn doubles the stride.
    for (long steps = arguments.integer(1); steps != 0; steps >>>= 1) {
      if ((steps & 1) != 0) {
        state = state * multiplier + addend;
      }
      addend *= multiplier + 1;
      multiplier *= multiplier;
    }
    return new Random(state ^ MULTIPLIER);
  }

  /** Gives a number from 0 up to 1. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_random_number")
  public static final class Fraction extends Changing {
    public Fraction() {
      super(
          "-> number | integer, integer -> number", arguments -> generator(arguments).nextDouble());
    }
  }

  /** Gives an integer of 32 bits. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_random_integer")
  public static final class Whole extends Changing {
    public Whole() {
      super(
          "-> integer | integer, integer -> integer",
          arguments -> (long) generator(arguments).nextInt());
    }
  }

  /** Gives up to 13 digits and letters. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_random_text")
  public static final class Word extends Changing {
    public Word() {
      super(
          "-> text | integer, integer -> text",
          arguments -> Long.toString(generator(arguments).nextLong(), 32).replace("-", ""));
    }
  }

  /** Gives bytes that cannot be guessed, in hexadecimal. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_random_hex")
  public static final class Secret extends Changing {
    private static final SecureRandom SOURCE = new SecureRandom();

    public Secret() {
      super("integer -> text", arguments -> hex(arguments.integer(0)));
    }

    private static String hex(long count) {
      if (count < 0 || count > MOST_BYTES) {
        throw new Failure("a count that is not from 0 to " + MOST_BYTES);
      }
      byte[] bytes = new byte[(int) count];
      SOURCE.nextBytes(bytes);
      return HexFormat.of().formatHex(bytes);
    }
  }
}
