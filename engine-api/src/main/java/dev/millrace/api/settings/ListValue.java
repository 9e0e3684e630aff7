package dev.millrace.api.settings;

import dev.millrace.api.Refusal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A parameter that is a list. It is text like any other, {@code list:[a, 'b, c']}, so it passes
 * unchanged through calls, command lines and records. An item that as a path starts elsewhere than
 * the list does names its folder: {@code 'a.csv'@'/data'}.
 */
public final class ListValue {
  private static final String MARK = "list:";
  private static final String START = MARK + "[";

  private final Argument list;
  private final String text;
  private int at = START.length();

  private ListValue(Argument list) {
    this.list = list;
    text = list.text().substring(0, list.text().length() - 1);
  }

  /** Returns whether a value is a list. The data cannot make one. */
  public static boolean isList(Argument value) {
    return value.known() && isBracketed(value, START);
  }

  private static boolean isBracketed(Argument value, String start) {
    List<Origin.Span> data = value.origin().data();
    return value.text().startsWith(start)
        && value.text().endsWith("]")
        && (data.isEmpty() || data.get(0).start() >= start.length());
  }

  /** Returns a value for a parameter that is known to take a list, where {@code [a, b]} will do. */
  public static Argument forList(Argument value) {
    if (!isBracketed(value, "[")) {
      return value;
    }
    Origin origin = Origin.WRITTEN.and(value.origin(), MARK.length());
    return new Argument(
        MARK + value.text(), value.base(), value.known(), value.inherited(), null, origin);
  }

  /** Returns a list of the paths or addresses of files that exist. None of them is a glob. */
  public static Argument ofFiles(Collection<String> files) {
    Path here = Path.of("");
    Argument list = of(files.stream().map(file -> new Argument(file, here)).toList(), here);
    Set<String> passwords = new HashSet<>();
    files.forEach(file -> passwords.addAll(Secret.inAddress(file)));
    Origin.Span items = new Origin.Span(START.length(), list.text().length() - 1, true);
    return list.from(new Origin(List.of(items), Set.copyOf(passwords), List.of(), false));
  }

  /** Returns a list of some items, which if there are none belongs to a folder. */
  public static Argument of(List<Argument> items, Path home) {
    Path base = items.isEmpty() ? home : items.get(0).base();
    StringBuilder text = new StringBuilder(START);
    Origin origin = Origin.WRITTEN;
    for (Argument item : items) {
      if (!item.known()) {
        return Argument.UNKNOWN;
      }
      text.append(text.length() > START.length() ? ", " : "");
      boolean elsewhere = !absolute(item.base()).equals(absolute(base));
      boolean plain = !elsewhere && item.text().matches("[^\\s,'\"]([^,']*[^\\s,'])?");
      origin = origin.and(quoted(item), text.length() + (plain ? 0 : 1));
      text.append(plain ? item.text() : quoted(item.text()));
      text.append(elsewhere ? "@" + quoted(absolute(item.base())) : "");
    }
    return new Argument(text + "]", base).from(origin);
  }

  private static String absolute(Path folder) {
    return folder.toAbsolutePath().toString();
  }

  private static String quoted(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  /** Returns an item's origin as it is once its quotes are doubled. */
  private static Origin quoted(Argument item) {
    List<Origin.Span> spans = new ArrayList<>();
    for (Origin.Span span : item.origin().data()) {
      spans.add(
          new Origin.Span(
              span.start() + count('\'', item.text(), 0, span.start()),
              span.end() + count('\'', item.text(), 0, span.end()),
              span.listed()));
    }
    return new Origin(spans, item.origin().secrets(), List.of(), item.origin().widened());
  }

  private static int count(char wanted, String text, int from, int to) {
    return (int) text.substring(from, to).chars().filter(each -> each == wanted).count();
  }

  /**
   * Returns the items of a value that {@link #isList}.
   *
   * @throws Refusal if it is misspelled
   */
  public static List<Argument> itemsOf(Argument list) {
    ListValue reader = new ListValue(list);
    List<Argument> items = new ArrayList<>();
    for (reader.skipSpaces(); reader.at < reader.text.length(); reader.skipSpaces()) {
      items.add(reader.item());
      reader.skipSpaces();
      if (reader.at < reader.text.length() && reader.text.charAt(reader.at++) != ',') {
        throw misspelled();
      }
    }
    return items;
  }

  private void skipSpaces() {
    while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
  }

  private Argument item() {
    char quote = text.charAt(at);
    int from = at;
    if (quote != '\'' && quote != '"') {
      int comma = text.indexOf(',', at);
      String item = text.substring(from, comma < 0 ? text.length() : comma).stripTrailing();
      if (item.isEmpty()) {
        throw misspelled();
      }
      at += item.length();
      return new Argument(item, list.base()).from(originOf(item, from, at, ','));
    }
    String item = inQuotes();
    Origin origin = originOf(item, from + 1, at - 1, quote);
    Path base = list.base();
    if (text.startsWith("@'", at)) {
      at++;
      base = Path.of(inQuotes());
    }
    return new Argument(item, base).from(origin);
  }

  private String inQuotes() {
    String quote = text.substring(at, ++at);
    int from = at;
    for (at = text.indexOf(quote, at); text.startsWith(quote + quote, at); ) {
      at = text.indexOf(quote, at + 2);
    }
    if (at < 0) {
      throw misspelled();
    }
    return text.substring(from, at++).replace(quote + quote, quote);
  }

  /** Returns the origin of a stretch of the list, in which a character stands doubled. */
  private Origin originOf(String item, int from, int to, char doubled) {
    List<Origin.Span> spans = new ArrayList<>();
    for (Origin.Span span : list.origin().data()) {
      int start = Math.max(from, span.start());
      int end = Math.min(to, span.end());
      if (start <= end) {
        spans.add(
            new Origin.Span(
                start - from - count(doubled, text, from, start) / 2,
                end - from - count(doubled, text, from, end) / 2,
                span.listed()));
      }
    }
    Set<String> secrets =
        list.origin().secrets().stream().filter(item::contains).collect(Collectors.toSet());
    return new Origin(List.copyOf(spans), secrets, List.of(), list.origin().widened());
  }

  private static Refusal misspelled() {
    return new Refusal("write a list as list:[a, b, 'c, d'], with a quote in quotes doubled");
  }
}
