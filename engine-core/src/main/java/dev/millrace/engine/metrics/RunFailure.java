package dev.millrace.engine.metrics;

import org.jspecify.annotations.Nullable;

/**
 * Why a run failed.
 *
 * @param message for the user; it names the transform and the copy
 * @param unexpected whether the cause is a fault in code, whose stack trace is worth showing
 */
public record RunFailure(String message, @Nullable Throwable cause, boolean unexpected) {}
