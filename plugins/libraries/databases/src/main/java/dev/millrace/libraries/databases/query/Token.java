package dev.millrace.libraries.databases.query;

import java.util.Arrays;

/**
 * A piece of SQL, outside comments and white space.
 *
 * @param text as written, and for a word in lower case
 */
record Token(Kind kind, String text, int start, int end) {
  enum Kind {
    WORD,
    /** A string or a quoted name. */
    QUOTED,
    /** A colon and a name, of which the text is the name. */
    NAME,
    SYMBOL
  }

  /** Returns it so that a name is not bound. */
  Token verbatim() {
    return kind == Kind.NAME ? new Token(Kind.WORD, ":" + text, start, end) : this;
  }

  /** Returns whether this is one of some words or symbols. */
  boolean is(String... texts) {
    return (kind == Kind.WORD || kind == Kind.SYMBOL) && Arrays.asList(texts).contains(text);
  }
}
