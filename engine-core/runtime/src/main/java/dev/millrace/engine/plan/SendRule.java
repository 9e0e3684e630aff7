package dev.millrace.engine.plan;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A transform's {@code send}: one way for all its outputs, or one for each of some.
 *
 * @param byOutput by {@link PlannedOutput#name()}
 */
public record SendRule(@Nullable Send forAll, Map<String, Send> byOutput) {
  public static SendRule of(Send forAll) {
    return new SendRule(forAll, Map.of());
  }
}
