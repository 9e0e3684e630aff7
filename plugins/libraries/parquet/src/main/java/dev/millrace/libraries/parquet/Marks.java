package dev.millrace.libraries.parquet;

/** The fixed words in a file. */
public final class Marks {
  /** What a file starts and ends with. */
  public static final String MAGIC = "PAR1";

  private Marks() {}

  /**
   * Returns the key under which a footer notes the most decimals that a column's values had, before
   * they were padded to the default scale.
   */
  public static String scaleKey(String column) {
    return "millrace.scale." + column;
  }
}
