package dev.millrace.engine.plan;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the user has said of a transform, apart from its settings and hops.
 *
 * @param send null if the file does not say
 * @param copies a number, {@code auto}, or null if the file does not say
 * @param maxErrors Long.MAX_VALUE if the limit is a percentage
 * @param maxErrorPercent the most errors for each hundred rows of the whole input
 */
public record TransformOptions(
    String type,
    @Nullable SendRule send,
    @Nullable String copies,
    List<String> partitionBy,
    @Nullable Long maxErrors,
    @Nullable BigDecimal maxErrorPercent) {
  /** Returns those of a transform that the engine adds. */
  public static TransformOptions plain(String type, @Nullable SendRule send) {
    return new TransformOptions(type, send, "1", List.of(), null, null);
  }

  /** Returns how the readers of an output share its rows, if the file says. */
  public @Nullable Send sendOf(String output) {
    return send == null ? null : send.byOutput().getOrDefault(output, send.forAll());
  }

  /** Returns whether so many errors in a whole input are more than its percentage allows. */
  public boolean exceedsErrorPercent(long errors, long rows) {
    return maxErrorPercent != null
        && BigDecimal.valueOf(errors)
                .movePointRight(2)
                .compareTo(maxErrorPercent.multiply(BigDecimal.valueOf(rows)))
            > 0;
  }
}
