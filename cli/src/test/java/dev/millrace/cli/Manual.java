package dev.millrace.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;

/** The code blocks of the pages that users read. */
final class Manual {
  private Manual() {}

  static String page(String name) throws IOException {
    return Files.readString(Launch.PROJECT.resolve(name));
  }

  /** Returns a page's blocks in a language. */
  static List<String> blocks(String name, String language) throws IOException {
    return Pattern.compile("^```" + language + "\n(.*?)^```", Pattern.DOTALL | Pattern.MULTILINE)
        .matcher(page(name))
        .results()
        .map(match -> match.group(1))
        .toList();
  }
}
