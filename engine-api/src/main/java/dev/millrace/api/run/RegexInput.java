package dev.millrace.api.run;

/**
 * Text for one of Java's regular expressions, which can backtrack without end. It stops the matcher
 * with a {@link Failure} after 200,000,000 steps.
 */
public final class RegexInput implements CharSequence {
  private static final long MOST_STEPS = 200_000_000;

  private final String text;
  private long steps;

  /** Wraps text for one matcher. */
  public RegexInput(String text) {
    this.text = text;
  }

  @Override
  public char charAt(int index) {
    if (++steps > MOST_STEPS) {
      throw new Failure("a regular expression that backtracks too much");
    }
    return text.charAt(index);
  }

  @Override
  public int length() {
    return text.length();
  }

  @Override
  public CharSequence subSequence(int start, int end) {
    return text.substring(start, end);
  }

  @Override
  public String toString() {
    return text;
  }
}
