package dev.millrace.transforms.csvoutput;

import java.util.ArrayList;
import java.util.List;

/** The first line of a file. */
record Header(List<String> names, String separator) {
  /** A reader tells the separator from the header, so none of the usual ones may stand bare. */
  private static final String SPECIAL = ",;\t|\"\r\n\ufeff";

  /** Returns the line, without its end. */
  String text() {
    List<String> written = new ArrayList<>();
    for (String name : names) {
      written.add(needsQuotes(name) ? quoted(name) : name);
    }
    if (String.join(separator, written).regionMatches(true, 0, "sep=", 0, 4)) {
      written.set(0, quoted(names.get(0)));
    }
    return String.join(separator, written);
  }

  /** Returns how much of a file {@link #starts} needs, in characters. */
  int mostLength() {
    return 2 + names.stream().mapToInt(name -> quoted(name).length() + separator.length()).sum();
  }

  /** Returns whether a file starts with this header, with or without quotes. */
  boolean starts(String file) {
    int at = file.startsWith("\ufeff") ? 1 : 0;
    for (int i = 0; i < names.size(); i++) {
      String name = file.startsWith("\"", at) ? quoted(names.get(i)) : names.get(i);
      String expected = i + 1 < names.size() ? name + separator : name;
      if (!file.startsWith(expected, at)) {
        return false;
      }
      at += expected.length();
    }
    return at == file.length() || file.charAt(at) == '\n' || file.charAt(at) == '\r';
  }

  private boolean needsQuotes(String name) {
    return name.isEmpty()
        || !name.equals(name.strip())
        || name.contains(separator)
        || name.chars().anyMatch(c -> SPECIAL.indexOf(c) >= 0);
  }

  private static String quoted(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }
}
