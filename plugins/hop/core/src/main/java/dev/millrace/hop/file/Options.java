package dev.millrace.hop.file;

import dev.millrace.api.Refusal;
import dev.millrace.api.run.Failure;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * An element of a Hop file. It remembers which of its values have been read, so that one that a
 * translator has forgotten is {@linkplain #refuseUnread refused}, and never ignored.
 *
 * <p>A path names an element below this one, as in {@code file/name}, in any case. Alternatives
 * from other versions of Hop stand between bars: {@code transform_name|step_name}.
 */
public final class Options {
  private static final Set<String> YES = Set.of("y", "yes", "true");

  private final String tag;
  private final int line;
  final List<Options> children = new ArrayList<>();
  final StringBuilder text = new StringBuilder();
  private boolean read;

  Options(String tag, int line) {
    this.tag = tag;
    this.line = line;
  }

  /** Returns an empty one, to stand for a file that is not there. */
  public static Options none() {
    return new Options("", 0);
  }

  /** Returns a copy of it and of all below it, of which nothing has been read. */
  public Options copy() {
    Options copy = new Options(tag, line);
    copy.text.append(text);
    children.forEach(child -> copy.children.add(child.copy()));
    return copy;
  }

  /** Returns the element's name. */
  public String tag() {
    return tag;
  }

  /** Returns where it starts, counted from 1. */
  public int line() {
    return line;
  }

  /** Returns its own text, which is not trimmed. It is empty if it has children. */
  public String text() {
    read = true;
    return children.isEmpty() ? text.toString() : "";
  }

  /** Returns a value, or empty text. */
  public String text(String path) {
    return text(path, "");
  }

  /** Returns a value, or a fallback if it is absent or empty. */
  public String text(String path, String fallback) {
    return Stream.of(path.split("\\|", -1))
        .flatMap(each -> all(each).stream().limit(1))
        .map(Options::text)
        .toList()
        .stream()
        .filter(value -> !value.isEmpty())
        .findFirst()
        .orElse(fallback);
  }

  /** Returns a value that the file must have. */
  public String required(String path) {
    String value = text(path);
    if (value.isEmpty()) {
      throw new Refusal("the option " + path.split("\\|", -1)[0] + " is empty");
    }
    return value;
  }

  /** Returns a Y or N, which is N if it is absent. */
  public boolean flag(String path) {
    return flag(path, false);
  }

  /** Returns a Y or N, or a fallback if it is absent or empty. */
  public boolean flag(String path, boolean fallback) {
    return YES.contains(text(path, String.valueOf(fallback)).strip().toLowerCase(Locale.ROOT));
  }

  /** Returns a whole number, or a fallback if it is absent or empty. */
  public int integer(String path, int fallback) {
    String value = text(path).strip();
    try {
      return value.isEmpty() ? fallback : Integer.parseInt(value);
    } catch (NumberFormatException e) {
      throw unsupported(path, value);
    }
  }

  /**
   * Returns what a value means, whatever its case. One that is absent is looked up as empty text.
   */
  public <T> T choice(String path, Map<String, T> meanings) {
    String value = text(path).strip();
    return meanings.entrySet().stream()
        .filter(entry -> entry.getKey().equalsIgnoreCase(value))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElseThrow(() -> unsupported(path, value));
  }

  /** Refuses an option unless it is empty or has one of some values, in any case. */
  public void only(String path, String... values) {
    String value = text(path).strip();
    if (!value.isEmpty() && Stream.of(values).noneMatch(value::equalsIgnoreCase)) {
      throw unsupported(path, value);
    }
  }

  /** Refuses each of some flags if it is set. */
  public void off(String... paths) {
    Stream.of(paths).forEach(path -> only(path, "N", "false"));
  }

  /**
   * Passes over options, with all that is below them. Only for those that cannot change the result.
   */
  public void ignore(String... paths) {
    Stream.of(paths).flatMap(path -> all(path).stream()).forEach(Options::ignoreAll);
  }

  /** Passes over whatever has not been read in this element. */
  public void ignoreAll() {
    read = true;
    children.forEach(Options::ignoreAll);
  }

  /** Returns the first element at a path, or else an empty one. */
  public Options child(String path) {
    return all(path).stream().findFirst().orElse(new Options(path, line));
  }

  /** Returns all the elements at a path, in order. A step of {@code *} matches any name. */
  public List<Options> all(String path) {
    List<Options> found = new ArrayList<>();
    for (String alternative : path.split("\\|", -1)) {
      Stream<Options> level = Stream.of(this);
      for (String step : alternative.split("/", -1)) {
        level =
            level
                .flatMap(each -> each.children.stream())
                .filter(child -> step.equals("*") || child.tag.equalsIgnoreCase(step));
      }
      level.forEach(found::add);
    }
    return found;
  }

  /** Returns the first element at a path, after adding whatever is missing on the way there. */
  public Options make(String path) {
    Options found = this;
    for (String step : path.split("/", -1)) {
      List<Options> present = found.all(step);
      found = present.isEmpty() ? found.add(step) : present.get(0);
    }
    return found;
  }

  /** Adds an empty element after the others, and returns it. */
  public Options add(String name) {
    Options child = new Options(name, line);
    children.add(child);
    return child;
  }

  /** Replaces all that it holds with some text, which has not been read. */
  public void set(String value) {
    children.clear();
    text.replace(0, text.length(), value);
    read = false;
  }

  /** Replaces all that it holds with a copy of what another holds. */
  public void set(Options other) {
    set(other.text.toString());
    other.children.forEach(child -> add(child.tag).set(child));
  }

  /** Takes out some elements, at any depth. */
  public void remove(Collection<Options> elements) {
    Set<Options> gone = Set.copyOf(elements);
    children.removeIf(gone::contains);
    children.forEach(child -> child.remove(gone));
  }

  /** Throws {@link Unsupported} if it holds a value that has been neither read nor ignored. */
  public void refuseUnread() {
    Set<String> unread = new LinkedHashSet<>();
    children.forEach(child -> child.addUnread("", unread));
    if (!unread.isEmpty()) {
      throw new Unsupported("the option " + String.join(" and ", unread));
    }
  }

  private void addUnread(String above, Set<String> unread) {
    // The value is left out, since it may be a password.
    if (!read && children.isEmpty() && !text.toString().isBlank()) {
      unread.add(above + tag);
    }
    children.forEach(child -> child.addUnread(above + tag + "/", unread));
  }

  private static Unsupported unsupported(String path, String value) {
    return new Unsupported("the option " + path.split("\\|", -1)[0] + " = " + Failure.quote(value));
  }
}
