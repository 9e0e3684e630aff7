package dev.millrace.libraries.expressions;

/**
 * A word or sign of the language.
 *
 * @param text without quotes, or the colon of a parameter
 * @param key a symbol, or a word in lower case, and otherwise empty
 */
record Token(Kind kind, String text, String key, Span span) {
  enum Kind {
    WORD,
    QUOTED_NAME,
    TEXT,
    NUMBER,
    PARAMETER,
    SYMBOL,
    END
  }

  boolean is(String expected) {
    return key.equals(expected);
  }
}
