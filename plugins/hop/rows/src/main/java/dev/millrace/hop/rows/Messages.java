package dev.millrace.hop.rows;

import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.project.Variables;

/** Text that is only shown. */
final class Messages {
  private Messages() {}

  /** Returns it on one line. A variable that only Hop's copies have is no reason to refuse it. */
  static Live live(String text, Variables variables) {
    String line = text.strip().replaceAll("\\s+", " ");
    try {
      return variables.live(line);
    } catch (Unsupported e) {
      return Live.literal(line);
    }
  }
}
