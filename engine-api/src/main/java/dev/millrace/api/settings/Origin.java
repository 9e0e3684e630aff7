package dev.millrace.api.settings;

import java.io.File;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Where the parts of an {@link Argument}'s text have come from, other than the user's own files.
 *
 * @param data the parts that came from the data, in order; in a path, they cannot add folders
 * @param secrets the parts that may be secrets, such as what the environment or a program gave
 * @param filled the parts that any parameter gave, in order; a template takes them as text
 * @param widened whether an empty parameter stood beside a {@code *}
 */
public record Origin(List<Span> data, Set<String> secrets, List<Span> filled, boolean widened) {
  /** The user has written it all. */
  public static final Origin WRITTEN = new Origin(List.of(), Set.of(), List.of(), false);

  /** That of an empty parameter beside a {@code *}. */
  public static final Origin WIDENED = new Origin(List.of(), Set.of(), List.of(), true);

  private static final Pattern ORDINARY =
      Pattern.compile("(?i)true|false|\\d{4}-\\d\\d-\\d\\d([T ]\\d\\d:[\\d:.]+Z?)?");

  /**
   * Some characters of the text.
   *
   * @param start the index of the first
   * @param end the index after the last
   * @param listed whether they are the path or the name of a file that was there
   */
  public record Span(int start, int end, boolean listed) {}

  /** Returns that of a value from the data, which may be {@linkplain Span#listed listed}. */
  public static Origin ofData(String value, boolean listed) {
    return new Origin(List.of(new Span(0, value.length(), listed)), Set.of(), List.of(), false);
  }

  /** Returns this with a part that may be a secret, unless that is a date, a file or the like. */
  public Origin withSecret(String part) {
    boolean ordinary = !Mask.hides(part) || ORDINARY.matcher(part).matches() || isFile(part);
    return ordinary ? this : and(new Origin(List.of(), Set.of(part), List.of(), false), 0);
  }

  /** Returns whether some text is the absolute path of a file or folder that exists. */
  public static boolean isFile(String text) {
    return new File(text).isAbsolute() && new File(text).exists();
  }

  /** Returns this with that of a later part of the text, which starts at an index. */
  public Origin and(Origin later, int index) {
    if (later.data.isEmpty()
        && later.secrets.isEmpty()
        && later.filled.isEmpty()
        && !later.widened) {
      return this;
    }
    Set<String> all = new HashSet<>(secrets);
    all.addAll(later.secrets);
    return new Origin(
        joined(data, later.data, index),
        Set.copyOf(all),
        joined(filled, later.filled, index),
        widened || later.widened);
  }

  private static List<Span> joined(List<Span> first, List<Span> later, int index) {
    List<Span> spans = new ArrayList<>(first);
    for (Span span : later) {
      spans.add(new Span(index + span.start, index + span.end, span.listed));
    }
    return List.copyOf(spans);
  }

  /** Returns this as the origin of a parameter's whole value, which has a length. */
  public Origin filling(int length) {
    List<Span> spans = new ArrayList<>(List.of(new Span(0, length, false)));
    for (Span span : filled) {
      // An empty parameter still shows, however often the value is handed on.
      if (span.start == span.end && span.end <= length && !spans.contains(span)) {
        spans.add(span);
      }
    }
    return new Origin(data, secrets, List.copyOf(spans), widened);
  }

  /** Returns whether a parameter gave the character at an index. */
  public boolean isFilled(int index) {
    return filled.stream().anyMatch(span -> span.start <= index && index < span.end);
  }

  /** Returns this with nothing from the data, so that a path takes the text as it is. */
  public Origin trusted() {
    return new Origin(List.of(), secrets, filled, widened);
  }

  /** Leaves out the secrets. */
  @Override
  public String toString() {
    return "data at " + data;
  }
}
