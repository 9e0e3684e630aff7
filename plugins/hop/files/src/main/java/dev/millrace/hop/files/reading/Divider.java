package dev.millrace.hop.files.reading;

import dev.millrace.hop.files.reading.TextInput.Settings;
import dev.millrace.hop.files.reading.TextInput.Slot;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Divides a line into values, on one thread. */
final class Divider {
  private final Settings settings;
  private final String separator;
  private final String enclosure;
  private final String escape;
  private final StringBuilder value = new StringBuilder();

  /** Where the next value starts; past the line's end if there is none. */
  private int at;

  private boolean open;

  Divider(Settings settings) {
    this.settings = settings;
    separator = Objects.requireNonNullElse(settings.separator(), "");
    enclosure = Objects.requireNonNullElse(settings.enclosure(), "");
    escape = Objects.requireNonNullElse(settings.escape(), "");
  }

  /** Adds a value for each field. One that is empty is null, unless it is enclosed. */
  void divide(String line, List<@Nullable Object> row) {
    if (separator.isEmpty()) {
      cut(line, row);
      return;
    }
    at = 0;
    for (int field = 0; field < settings.fields().size(); field++) {
      row.add(at < line.length() ? next(line) : null);
    }
  }

  /** Returns whether a line ends inside an enclosure, given whether it starts in one. */
  boolean endsOpen(String line, boolean startsOpen) {
    if (enclosure.isEmpty() || separator.isEmpty() || !line.contains(enclosure)) {
      return startsOpen;
    }
    at = 0;
    open = false;
    if (startsOpen) {
      enclosed(line);
    }
    while (at < line.length()) {
      next(line);
    }
    return open;
  }

  private @Nullable String next(String line) {
    if (has(line, enclosure)) {
      at += enclosure.length();
      return enclosed(line);
    }
    int end = line.indexOf(separator, at);
    String text = line.substring(at, end < 0 ? line.length() : end);
    if (!escape.isEmpty() && text.contains(escape)) {
      return escaped(line);
    }
    at += text.length() + separator.length();
    return text.isEmpty() ? null : text;
  }

  private String escaped(String line) {
    value.setLength(0);
    while (at < line.length() && !has(line, separator)) {
      if (!takesEscaped(line, separator) && !takesEscaped(line, escape)) {
        value.append(line.charAt(at++));
      }
    }
    at += separator.length();
    return value.toString();
  }

  private String enclosed(String line) {
    value.setLength(0);
    open = true;
    while (open && at < line.length()) {
      if (takesEscaped(line, enclosure)
          || (!escape.equals(enclosure) && takesEscaped(line, escape))) {
        continue;
      }
      if (!has(line, enclosure)) {
        value.append(line.charAt(at++));
      } else if (line.startsWith(enclosure, at + enclosure.length())) {
        // Where there is an escape, Hop leaves a doubled enclosure doubled.
        value.append(escape.isEmpty() ? enclosure : enclosure + enclosure);
        at += 2 * enclosure.length();
      } else {
        // Hop takes whatever follows for the separator.
        at += enclosure.length() + separator.length();
        open = false;
      }
    }
    return value.toString();
  }

  private boolean has(String line, String mark) {
    return !mark.isEmpty() && line.startsWith(mark, at);
  }

  private boolean takesEscaped(String line, String mark) {
    boolean found = has(line, escape) && line.startsWith(mark, at + escape.length());
    if (found) {
      value.append(mark);
      at += escape.length() + mark.length();
    }
    return found;
  }

  private void cut(String line, List<@Nullable Object> row) {
    byte[] bytes = settings.widthsInBytes() ? line.getBytes(settings.encoding()) : null;
    int length = bytes == null ? line.length() : bytes.length;
    for (Slot slot : settings.fields()) {
      int start = slot.position();
      int end = (int) Math.min(length, (long) start + slot.length());
      if (start < 0 || end <= start) {
        row.add(null);
      } else {
        row.add(
            bytes == null
                ? line.substring(start, end)
                : new String(bytes, start, end - start, settings.encoding()));
      }
    }
  }
}
