package dev.millrace.transforms.csvoutput;

import dev.millrace.transforms.csvoutput.CsvOutput.Settings;
import java.util.ArrayList;
import java.util.List;

/** The first line of a file. */
record Header(List<FileColumn> columns, Settings settings) {
  /** A reader tells the separator from the header, so none of the usual ones may stand bare. */
  private static final String SPECIAL = ",;\t|\"\r\n\ufeff";

  /** Returns the line, without its end. */
  String text() {
    List<String> written = new ArrayList<>();
    for (FileColumn column : columns) {
      written.add(needsQuotes(column) ? quoted(column.name()) : column.name());
    }
    String line = String.join(settings.separator(), written);
    if (settings.quoting() == Quoting.NEEDED && line.regionMatches(true, 0, "sep=", 0, 4)) {
      written.set(0, quoted(columns.get(0).name()));
    }
    return String.join(settings.separator(), written);
  }

  /** Returns how much of a file {@link #starts} needs, in characters. */
  int mostLength() {
    return 2 + columns.stream().mapToInt(column -> quoted(column.name()).length() + 2).sum();
  }

  /** Returns whether a file starts with this header, with or without quotes. */
  boolean starts(String file) {
    int at = file.startsWith("\ufeff") ? 1 : 0;
    for (int i = 0; i < columns.size(); i++) {
      String name = columns.get(i).name();
      String written = file.startsWith(settings.quote(), at) ? quoted(name) : name;
      String expected = i + 1 < columns.size() ? written + settings.separator() : written;
      if (!file.startsWith(expected, at)) {
        return false;
      }
      at += expected.length();
    }
    return at == file.length()
        || file.charAt(at) == '\n'
        || file.charAt(at) == '\r'
        || settings.lineEnd() == LineEnd.NONE;
  }

  private boolean needsQuotes(FileColumn column) {
    String name = column.name();
    boolean clashes = name.contains(settings.separator()) || name.contains(settings.quote());
    return column.quoting() == Quoting.TEXT
        || switch (settings.quoting()) {
          case NEVER -> false;
          case MINIMAL, TEXT -> clashes;
          case NEEDED ->
              clashes
                  || name.isEmpty()
                  || !name.equals(name.strip())
                  || name.chars().anyMatch(c -> SPECIAL.indexOf(c) >= 0);
        };
  }

  private String quoted(String name) {
    String quote = settings.quote();
    return quote + name.replace(quote, quote + quote) + quote;
  }
}
