package dev.millrace.engine.position;

import dev.millrace.api.incremental.Position;
import dev.millrace.api.run.Failure;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** All that is stored of a position but its details, as lines of {@code name: value}. */
final class PositionHeader {
  private static final String FIRST_LINE = "version: 1";

  enum Line {
    PIPELINE,
    TRANSFORM,
    SOURCE,
    /** Of the source, whose text may be masked or cut. */
    DIGEST,
    CURSOR,
    ENVIRONMENT,
    /** Where the pipeline's file was. It is no part of the id, since projects move. */
    PATH,
    /** A hash of the parameters that may have gone into the source. */
    PARAMETERS,
    /** The name of a parameter whose values have positions of their own. */
    PARTED,
    /** One of the {@link GivenValues}. */
    GIVEN,
    /** The name of such a value, of which the user has said that it does not. */
    SHARED,
    /** The name of a transform, and a hash of a setting by which it may drop rows. */
    FILTER,
    /** The same, for a setting by which rows may go to errors that are read. */
    FAILING,
    /** What some of the source's own settings decide, and a hash of them. */
    READING,
    /** The name of a field that either kind uses, and how many transforms give it a value. */
    MAKERS,
    /** One of the {@link OutputRoutes}. */
    ROUTE,
    /** The name of a parameter that chooses the source or its rows, and a hash of its value. */
    CHOSEN,
    /** The name of such a parameter that was given no value, and a hash of its default. */
    DEFAULT,
    /** A hash of the one table that the source reads, if that is known. */
    READS,
    /** A hash of the rest of its query, if that may leave some of the table's rows out. */
    CONDITION,
    TABLE,
    /** A hash of the name of a file to which its rows were appended. */
    APPENDED,
    /** The same, for an address that its rejects have replaced, in this run or an earlier one. */
    REJECTS,
    /** The same, for a file of rejects that the user has given up. */
    FORGONE,
    STAMP,
    /** The stamp of a table that had rows. */
    FILLED,
    VALUE,
    /** There is none after a reset. */
    SUMMARY,
    SET,
    /** Is there until the run's other outputs have committed too. */
    UNSETTLED,
    KEPT,
    REVISION;

    String prefix() {
      return name().toLowerCase(Locale.ROOT) + ": ";
    }
  }

  private final Map<Line, List<String>> lines = new EnumMap<>(Line.class);

  static PositionHeader parse(String text, String place) {
    String[] all = text.split("\n", -1);
    if (!all[0].equals(FIRST_LINE)) {
      throw new Failure(
          "a position in %s is broken, or a later release of Millrace has written it"
              .formatted(place));
    }
    PositionHeader header = new PositionHeader();
    for (String each : all) {
      for (Line line : Line.values()) {
        if (each.startsWith(line.prefix())) {
          header.add(line, each.substring(line.prefix().length()).translateEscapes());
        }
      }
    }
    return header;
  }

  PositionHeader add(Line line, @Nullable String value) {
    if (value != null) {
      lines.computeIfAbsent(line, absent -> new ArrayList<>()).add(value);
    }
    return this;
  }

  PositionHeader copy() {
    return parse(text(), "");
  }

  PositionHeader without(Line line) {
    PositionHeader other = copy();
    other.lines.remove(line);
    return other;
  }

  boolean has(Line line) {
    return lines.containsKey(line);
  }

  List<String> all(Line line) {
    return lines.getOrDefault(line, List.of());
  }

  /** Returns empty text for a line that it lacks. */
  String get(Line line) {
    return has(line) ? all(line).get(0) : "";
  }

  boolean agrees(PositionHeader other, Line line) {
    return all(line).equals(other.all(line));
  }

  List<String> filtersNotIn(PositionHeader other) {
    return piecesNotIn(other, Line.FILTER);
  }

  /** Returns the transforms whose settings another lacks. One that is only renamed is the same. */
  List<String> piecesNotIn(PositionHeader other, Line line) {
    Set<String> hashes = new HashSet<>();
    other.all(line).forEach(each -> hashes.add(each.substring(each.lastIndexOf('='))));
    return all(line).stream()
        .filter(each -> !hashes.contains(each.substring(each.lastIndexOf('='))))
        .map(GivenValues::nameIn)
        .distinct()
        .toList();
  }

  /** Returns the names that have another value in an earlier one. */
  List<String> differingFrom(PositionHeader then, Line line) {
    List<String> known = then.all(line).stream().map(GivenValues::nameIn).toList();
    return all(line).stream()
        .filter(each -> !then.all(line).contains(each))
        .map(GivenValues::nameIn)
        .filter(known::contains)
        .toList();
  }

  @Nullable Position position(byte[] details) {
    if (!has(Line.SUMMARY)) {
      return null;
    }
    Position position =
        Position.of(has(Line.VALUE) ? get(Line.VALUE) : null, get(Line.SUMMARY), details);
    return has(Line.SET) ? position.setTo(get(Line.VALUE)) : position;
  }

  String text() {
    StringBuilder text = new StringBuilder(FIRST_LINE);
    lines.forEach(
        (line, values) -> {
          for (String value : values) {
            text.append('\n').append(line.prefix());
            text.append(value.replace("\\", "\\\\").replace("\n", "\\n").replace("\0", "\\000"));
          }
        });
    return text.toString();
  }
}
