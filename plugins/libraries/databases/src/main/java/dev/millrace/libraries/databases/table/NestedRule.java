package dev.millrace.libraries.databases.table;

import dev.millrace.api.run.Failure;
import java.util.List;
import java.util.Optional;

/**
 * For an array, range or composite of PostgreSQL: each item in its text must suit its own type.
 * Text that is malformed is left for the server to refuse.
 *
 * @param items a rule for each attribute of a composite, and otherwise one for all the items
 */
public record NestedRule(Kind kind, List<Optional<ColumnRule>> items) implements ColumnRule {
  public enum Kind {
    ARRAY("{},", "null"),
    /** Also a multirange. */
    RANGE("{}[](),", "empty"),
    COMPOSITE(",", "");

    private final String punctuation;

    /** The word that is no value unless it is quoted. */
    private final String keyword;

    Kind(String punctuation, String keyword) {
      this.punctuation = punctuation;
      this.keyword = keyword;
    }
  }

  @Override
  public Object admit(Object value, Capacity capacity) {
    String text = ((String) value).strip();
    boolean isComposite = kind == Kind.COMPOSITE;
    // An array's bounds may come before its brace.
    int at = kind == Kind.RANGE ? 0 : text.indexOf(isComposite ? '(' : '{') + 1;
    int end = text.length() - (isComposite ? 1 : 0);
    StringBuilder sent = new StringBuilder().append(text, 0, at);
    for (int place = 0; at < end && place < items.size(); place += isComposite ? 1 : 0) {
      StringBuilder item = new StringBuilder();
      int next = read(text, at, end, item);
      String written = text.substring(at, next);
      boolean isValue =
          isComposite
              ? !written.isEmpty()
              : !written.isBlank() && !written.strip().equalsIgnoreCase(kind.keyword);
      Optional<ColumnRule> rule = items.get(place).filter(any -> isValue);
      String kept = rule.map(own -> admit(own, item.toString(), capacity)).orElse(null);
      sent.append(kept == null || kept.contentEquals(item) ? written : quoted(kept));
      at = Math.min(next + 1, text.length());
      sent.append(text, next, at);
    }
    return sent.append(text, at, text.length()).toString();
  }

  private static String admit(ColumnRule rule, String item, Capacity capacity) {
    try {
      return (String) rule.admit(item, capacity);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("for " + Failure.quote(item) + ", " + e.getMessage(), e);
    }
  }

  /** Takes the quotes off the item that starts at some place, and returns where it ends. */
  private int read(String text, int start, int end, StringBuilder item) {
    boolean inQuotes = false;
    int significant = 0;
    int at = start;
    for (; at < end && (inQuotes || kind.punctuation.indexOf(text.charAt(at)) < 0); at++) {
      char next = text.charAt(at);
      boolean doubled = inQuotes && kind != Kind.ARRAY && text.startsWith("\"\"", at);
      if ((next == '\\' || doubled) && at + 1 < end) {
        significant = item.append(text.charAt(++at)).length();
      } else if (next == '"') {
        inQuotes = !inQuotes;
      } else if (inQuotes || kind != Kind.ARRAY || !Character.isWhitespace(next)) {
        significant = item.append(next).length();
      } else if (significant > 0) {
        item.append(next);
      }
    }
    item.setLength(significant);
    return at;
  }

  private static String quoted(String item) {
    return '"' + item.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }
}
