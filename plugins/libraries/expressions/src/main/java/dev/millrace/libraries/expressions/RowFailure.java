package dev.millrace.libraries.expressions;

/**
 * A row for which an expression has no value.
 *
 * @param row the row's index in its batch
 * @param cause what is wrong, with the values that led to it
 */
public record RowFailure(int row, String cause) {}
