package dev.millrace.api.foreign;

import java.util.List;

/** A foreign file is refused. */
public final class Untranslatable extends RuntimeException {
  /**
   * One reason.
   *
   * @param line counted from 1, or 0 for the file as a whole
   */
  public record Flaw(int line, String message) {}

  private final List<Flaw> flaws;

  /** Takes at least one reason. */
  public Untranslatable(List<Flaw> flaws) {
    super(flaws.get(0).message());
    this.flaws = List.copyOf(flaws);
  }

  /** Takes the only reason. */
  public Untranslatable(int line, String message) {
    this(List.of(new Flaw(line, message)));
  }

  /** Returns the reasons. */
  public List<Flaw> flaws() {
    return flaws;
  }
}
