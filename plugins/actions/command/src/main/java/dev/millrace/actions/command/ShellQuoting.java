package dev.millrace.actions.command;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Follows the quotes in the start of a shell's script, to say what comes next. */
final class ShellQuoting {
  enum Place {
    BARE,
    SINGLE_QUOTES,
    DOUBLE_QUOTES,
    COMMENT,
    HERE_DOCUMENT,
    OTHER_LANGUAGE,
    UNCERTAIN
  }

  private static final Pattern HERE = Pattern.compile("<<-?[ \\t]*['\"\\\\]?([\\w.-]+)['\"]?");

  private final String text;

  /** The characters that would end what is open, innermost first. */
  private final Deque<Character> open = new ArrayDeque<>();

  private final Deque<String> documents = new ArrayDeque<>();
  private @Nullable Place early;
  private int command;

  ShellQuoting(String text) {
    this.text = text;
    for (int at = 0; at < text.length() && early == null; ) {
      at = next(at);
    }
  }

  Place place() {
    if (early != null) {
      return early;
    }
    return innermost() == '\''
        ? Place.SINGLE_QUOTES
        : innermost() == '"' ? Place.DOUBLE_QUOTES : Place.BARE;
  }

  /** Returns where the line starts that holds the outermost command. */
  int startOfCommand() {
    return command;
  }

  private char innermost() {
    return open.isEmpty() ? ' ' : open.getFirst();
  }

  /** Reads what starts at an index, and returns the index after it. */
  private int next(int at) {
    char letter = text.charAt(at);
    if (letter == innermost() && !open.isEmpty()) {
      open.pop();
    } else if (innermost() == '\'') {
      return at + 1;
    } else if (letter == '\\' || letter == '$') {
      if (at + 1 == text.length() || (innermost() != '"' && text.startsWith("$'", at))) {
        early = Place.UNCERTAIN;
      } else if (letter == '\\') {
        return at + 2;
      } else if (text.charAt(at + 1) == '(') {
        open.push(')');
        return at + 2;
      }
    } else if (letter == '`') {
      open.push(letter);
    } else if (innermost() != '"') {
      return bare(at, letter);
    }
    return at + 1;
  }

  private int bare(int at, char letter) {
    Matcher here = HERE.matcher(text).region(at, text.length());
    if (letter == '\'' || letter == '"' || letter == '(') {
      open.push(letter == '(' ? ')' : letter);
    } else if (letter == '#' && (at == 0 || " \t\n;".indexOf(text.charAt(at - 1)) >= 0)) {
      int end = text.indexOf('\n', at);
      early = end < 0 ? Place.COMMENT : null;
      return end;
    } else if (text.startsWith("<<<", at)) {
      return at + 3;
    } else if (here.lookingAt()) {
      documents.add(here.group(1));
      return here.end();
    } else if (letter == '\n') {
      int start = at + 1;
      while (!documents.isEmpty()) {
        int end = text.indexOf('\n', start);
        if (end < 0) {
          early = Place.HERE_DOCUMENT;
          return start;
        } else if (text.substring(start, end).strip().equals(documents.getFirst())) {
          documents.removeFirst();
        }
        start = end + 1;
      }
      command = open.isEmpty() ? start : command;
      return start;
    }
    return at + 1;
  }
}
