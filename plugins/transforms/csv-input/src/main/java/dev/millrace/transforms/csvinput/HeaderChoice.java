package dev.millrace.transforms.csvinput;

import dev.millrace.api.run.Failure;
import dev.millrace.libraries.formats.FileText;
import dev.millrace.libraries.formats.Headings;
import dev.millrace.transforms.csvinput.Line.Reading;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Chooses which of a file's top lines is the header, and which separator divides it.
 *
 * @param separators those to choose from, the usual one first
 * @param titleRows the most rows that may stand above the header
 */
record HeaderChoice(FileText text, TopLines lines, List<String> separators, int titleRows) {
  /** Takes the first row that names most of the fields, if what is above it can be a title. */
  Reading byNames(Line first, List<String> fields) throws IOException {
    Reading best = first.read(separators.get(0));
    int mostNamed = -1;
    int widestAbove = 0;
    for (int index = 0; index <= titleRows && mostNamed < fields.size(); index++) {
      // Once a row looks like the header, a stream is not kept waiting for a better one.
      Line line = lines.get(index, !text.isStream() || 2 * mostNamed <= fields.size());
      if (line == null) {
        break;
      }
      int widest = 0;
      for (String separator : separators) {
        Reading reading = line.read(separator);
        int named = Headings.countNamed(reading.values(), fields);
        boolean eligible = line.afterGap() || reading.filled() > widestAbove;
        boolean wider = index == 0 && named == mostNamed && reading.filled() > best.filled();
        if (eligible && (named > mostNamed || wider)) {
          best = reading;
          mostNamed = named;
        }
        widest = Math.max(widest, reading.filled());
      }
      widestAbove = Math.max(widestAbove, widest);
    }
    return best;
  }

  /** Takes the first row, unless a wider row of names follows before any two rows form a table. */
  Reading byShape(Line first) throws IOException {
    Reading previous = widest(first);
    int widestAbove = previous.filled();
    boolean separated = previous.values().size() > 1;
    for (int index = 1; index <= titleRows; index++) {
      Line line = lines.get(index, index == 1 || !text.isStream());
      if (line == null) {
        break;
      }
      Reading reading = widest(line);
      if (reading.filled() > widestAbove && looksLikeHeader(reading, index)) {
        if (!separated && separators.size() > 1 && !reading.separator().equals(",")) {
          throw new Failure(
              text.name()
                  + ": the first line may be a title or the name of the only column; set"
                  + " `separator` to "
                  + Failure.quote(reading.separator())
                  + " for a title, or to \",\" for one column");
        }
        return withSeparator(line, index);
      }
      if (previous.filled() > 1
          && line.read(previous.separator()).values().size() == previous.values().size()) {
        break;
      }
      previous = reading;
      widestAbove = Math.max(widestAbove, reading.filled());
      separated |= line.read(",").values().size() > 1;
    }
    return withSeparator(first, 0);
  }

  /** Names set apart by an empty row, or with a figure under one of them, in a row as wide. */
  private boolean looksLikeHeader(Reading reading, int index) throws IOException {
    List<String> names = reading.names().subList(0, reading.filled());
    if (names.contains("") || isFigure(names.get(0))) {
      return false;
    }
    Line next = lines.get(index + 1);
    if (next == null) {
      return reading.line().afterGap();
    }
    List<String> below = next.read(reading.separator()).names();
    if (below.size() != reading.names().size()) {
      return false;
    }
    return reading.line().afterGap()
        || (names.stream().noneMatch(HeaderChoice::isFigure)
            && below.stream().anyMatch(HeaderChoice::isFigure));
  }

  private static boolean isFigure(String value) {
    return !value.isEmpty() && value.chars().allMatch(c -> "0123456789+-.,/:".indexOf(c) >= 0);
  }

  private Reading widest(Line line) {
    Reading widest = line.read(separators.get(0));
    for (Reading reading : dividing(line)) {
      if (widest.misquoted() || reading.values().size() > widest.values().size()) {
        widest = reading;
      }
    }
    return widest;
  }

  /** Where several separators divide the header, the one that divides the next row alike wins. */
  private Reading withSeparator(Line header, int index) throws IOException {
    List<Reading> readings = dividing(header);
    if (readings.size() < 2) {
      return widest(header);
    }
    Line next = lines.get(index + 1);
    if (next != null) {
      readings.removeIf(it -> next.read(it.separator()).values().size() != it.values().size());
    }
    if (readings.size() != 1) {
      throw new Failure(
          text.name() + ": the header can be divided in more than one way; set `separator`");
    }
    return readings.get(0);
  }

  private List<Reading> dividing(Line line) {
    List<Reading> readings = new ArrayList<>();
    for (String separator : separators) {
      Reading reading = line.read(separator);
      if (reading.values().size() > 1 && !reading.misquoted()) {
        readings.add(reading);
      }
    }
    return readings;
  }
}
