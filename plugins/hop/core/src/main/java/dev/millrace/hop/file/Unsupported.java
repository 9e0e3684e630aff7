package dev.millrace.hop.file;

import dev.millrace.api.Refusal;

/** Refuses something that Hop can do and that has no translation. */
public final class Unsupported extends Refusal {
  /** Takes the subject of the sentence, such as "a sort by a collator". */
  public Unsupported(String what) {
    super(what + " is not supported");
  }

  /** Takes also what the user can do about it. */
  public Unsupported(String what, String remedy) {
    super(what + " is not supported; " + remedy);
  }

  private Unsupported(Refusal cause) {
    super(String.valueOf(cause.getMessage()));
  }

  /** Returns whether a message tells of one, or of a database driver that Hop may have. */
  public static boolean isIn(String message) {
    return message.contains("not supported") || message.contains("no driver takes");
  }

  /** Returns one with the words of another refusal. */
  public static Unsupported of(Refusal cause) {
    return new Unsupported(cause);
  }
}
