package dev.millrace.hop.fields.calculator;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.value.HopFunction;
import dev.millrace.libraries.expressions.ExpressionFunction;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Functions that measure how alike two texts are. */
public final class Likeness {
  /** The work grows with the product of the lengths, and so does one table. */
  private static final long MOST_PAIRS = 4_000_000;

  private Likeness() {}

  /** One measure. */
  public abstract static class Measure extends HopFunction {
    Measure(String result, BiFunction<String, String, Object> measure) {
      super(
          "text, text -> " + result,
          arguments -> {
            String a = arguments.text(0);
            String b = arguments.text(1);
            if ((a.length() + 1L) * (b.length() + 1L) > MOST_PAIRS) {
              throw new Failure("texts too long to compare");
            }
            return measure.apply(a, b);
          });
    }
  }

  /** Counts the characters to insert, delete or replace. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_levenshtein")
  public static final class Levenshtein extends Measure {
    public Levenshtein() {
      super("integer", (a, b) -> LevenshteinDistance.getDefaultInstance().apply(a, b).longValue());
    }
  }

  /** Counts the same, with a swap of neighbours as one. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_damerau_levenshtein")
  public static final class Damerau extends Measure {
    public Damerau() {
      super("integer", Likeness::withSwaps);
    }
  }

  /** Gives Jaro's similarity, from 0 to 1. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_jaro")
  public static final class Jaro extends Measure {
    public Jaro() {
      super("number", Likeness::jaro);
    }
  }

  /** Gives the same, with more weight for a common start of any length. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_jaro_winkler")
  public static final class JaroWinkler extends Measure {
    public JaroWinkler() {
      super("number", Likeness::winkler);
    }
  }

  private static long withSwaps(String a, String b) {
    int[][] cost = new int[a.length() + 1][b.length() + 1];
    Arrays.setAll(cost[0], j -> j);
    // For each character of b, the last row whose character was the same.
    int[] lastRow = new int[b.length() + 1];
    for (int i = 1; i <= a.length(); i++) {
      cost[i][0] = i;
      int lastColumn = 0;
      for (int j = 1; j <= b.length(); j++) {
        boolean same = a.charAt(i - 1) == b.charAt(j - 1);
        int best =
            Math.min(
                cost[i - 1][j - 1] + (same ? 0 : 1), Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
        if (lastRow[j] > 0 && lastColumn > 0) {
          int swap = (i - lastRow[j]) + (j - lastColumn) - 1;
          best = Math.min(best, cost[lastRow[j] - 1][lastColumn - 1] + swap);
        }
        cost[i][j] = best;
        if (same) {
          lastRow[j] = i;
          lastColumn = j;
        }
      }
    }
    return cost[a.length()][b.length()];
  }

  private static double jaro(String a, String b) {
    String longer = a.length() > b.length() ? a : b;
    String shorter = a.length() > b.length() ? b : a;
    int reach = Math.max(0, longer.length() / 2 - 1);
    BitSet taken = new BitSet();
    StringBuilder common = new StringBuilder();
    for (int i = 0; i < shorter.length(); i++) {
      int at = longer.indexOf(shorter.charAt(i), i - reach);
      while (at >= 0 && taken.get(at)) {
        at = longer.indexOf(shorter.charAt(i), at + 1);
      }
      if (at >= 0 && at <= i + reach) {
        taken.set(at);
        common.append(shorter.charAt(i));
      }
    }
    int[] places = taken.stream().toArray();
    long swaps =
        IntStream.range(0, places.length)
                .filter(i -> longer.charAt(places[i]) != common.charAt(i))
                .count()
            / 2;
    double count = places.length;
    return places.length == 0
        ? 0
        : (count / a.length() + count / b.length() + (count - (double) swaps) / count) / 3;
  }

  private static double winkler(String a, String b) {
    double jaro = jaro(a, b);
    int mismatch = Arrays.mismatch(a.toCharArray(), b.toCharArray());
    double weight = Math.min(0.1, 1.0 / Math.max(a.length(), b.length()));
    return jaro < 0.7 || mismatch < 0 ? jaro : jaro + weight * mismatch * (1 - jaro);
  }
}
