package dev.millrace.api.settings;

/** A setting such as a password, which no message quotes. */
public final class Secret {
  /** What stands for a secret in a message. */
  public static final String MASK = "***";

  private final String text;

  /** Wraps some text. */
  public Secret(String text) {
    this.text = text;
  }

  /** Returns the text, to give to whatever checks it. */
  public String reveal() {
    return text;
  }

  /** Returns {@link #MASK}. */
  @Override
  public String toString() {
    return MASK;
  }
}
