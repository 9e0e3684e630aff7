package dev.millrace.hop.files;

import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.project.Variables;
import org.jspecify.annotations.Nullable;

/** Options that the inputs and the output have in common. */
final class FileOptions {
  private FileOptions() {}

  /** Returns a value that may be empty, or a fallback only if it is absent. */
  static String orIfAbsent(Options options, String path, String fallback) {
    return options.all(path).isEmpty() ? fallback : options.text(path);
  }

  /** Returns an encoding's name, or null for UTF-8, which is also what none means. */
  static @Nullable String encoding(String option, Variables variables) {
    String name = variables.fixed(option).strip();
    return name.matches("(?i)(UTF-?8)?") ? null : name;
  }

  /** Returns the file that a name stands for. In Hop, a dash is a name too. */
  static Live path(String name, Variables variables) {
    return variables.path(variables.peek(name).equals("-") ? "./-" : name);
  }

  /** Returns text, or null in place of empty text. */
  static @Nullable String ifAny(String text) {
    return text.isEmpty() ? null : text;
  }
}
