package dev.millrace.api.command;

import org.pf4j.ExtensionPoint;

/**
 * A value of {@code explain --format}. It is registered with {@link dev.millrace.api.ExtensionOf},
 * under that value.
 */
public interface PlanFormat extends ExtensionPoint {
  /** Returns what to print, from what {@link Installation#plan} gives. */
  String render(String plan);
}
