package dev.millrace.api;

import org.jspecify.annotations.Nullable;

/**
 * Refuses a transform because a file or table is not there. Before a workflow starts this is no
 * mistake, since an earlier action may make it.
 */
public final class Absence extends Refusal {
  /** See {@link Refusal#Refusal(String, String)}. */
  public Absence(@Nullable String subject, String message) {
    super(subject, message);
  }
}
