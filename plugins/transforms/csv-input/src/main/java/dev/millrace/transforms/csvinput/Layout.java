package dev.millrace.transforms.csvinput;

/**
 * How the rows of one file are laid out. The three counts differ where lines end in separators.
 *
 * @param columns for each field, the index of its value in a row
 * @param least the fewest values that a row may have
 * @param filled how many values may hold something; any after them must be empty
 * @param most the most values that a row may have
 * @param positional whether the file has no header
 * @param ragged whether a row may have any number of values all the same
 */
record Layout(
    Dialect dialect,
    int[] columns,
    int least,
    int filled,
    int most,
    boolean positional,
    boolean ragged) {
  /** In such a file a blank line is a null, not an empty row. */
  boolean isOneColumn() {
    return most == 1 && !ragged;
  }
}
