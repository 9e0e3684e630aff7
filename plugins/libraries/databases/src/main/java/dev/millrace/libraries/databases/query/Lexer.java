package dev.millrace.libraries.databases.query;

import dev.millrace.api.Refusal;
import dev.millrace.api.settings.Code;
import dev.millrace.libraries.databases.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts SQL into tokens, knowing only how each database quotes and comments. */
final class Lexer {
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{M}\\p{N}_$]*+");
  private static final Pattern NAME =
      Pattern.compile(":(?:([\\p{L}_][\\p{L}\\p{M}\\p{N}_]*+)|\"([^\"]++)\")");
  private static final Pattern DOLLARS = Pattern.compile("\\$(?:[\\p{L}_][\\p{L}\\p{N}_]*+)?\\$");
  private static final Pattern SYMBOL = Pattern.compile("\\\\:|::|->>?|<<|>>|<>|[<>=!]=|(?s:.)");

  private final Code code;
  private final String text;
  private final Dialect.Kind database;
  private final List<Token> tokens = new ArrayList<>();
  private int at;

  private Lexer(Code code, Dialect.Kind database) {
    this.code = code;
    this.text = code.text();
    this.database = database;
  }

  static List<Token> tokens(Code code, Dialect.Kind database) {
    Lexer lexer = new Lexer(code, database);
    while (lexer.at < lexer.text.length()) {
      lexer.step();
    }
    return lexer.tokens;
  }

  private void step() {
    char first = text.charAt(at);
    if (Character.isWhitespace(first)) {
      at++;
    } else if (startsLineComment()) {
      int end = text.indexOf('\n', at);
      at = end < 0 ? text.length() : end;
    } else if (text.startsWith("/*", at)) {
      at = endOfComment();
    } else if (first == '\''
        || first == '"'
        || (first == '`' && database != Dialect.Kind.POSTGRESQL)) {
      addQuoted(endOfQuote(first, first != '`' && hasEscapes()));
    } else if (first == '[' && database == Dialect.Kind.SQLITE) {
      addQuoted(after("]", at + 1));
    } else if (!(database == Dialect.Kind.POSTGRESQL && addDollarQuoted())
        && !add(WORD, Token.Kind.WORD)
        && !add(NAME, Token.Kind.NAME)) {
      add(SYMBOL, Token.Kind.SYMBOL);
    }
  }

  private boolean startsLineComment() {
    if (database != Dialect.Kind.MARIADB) {
      return text.startsWith("--", at);
    }
    return text.charAt(at) == '#'
        || (text.startsWith("--", at) && (at + 2 == text.length() || text.charAt(at + 2) <= ' '));
  }

  private int endOfComment() {
    int depth = 1;
    int end = at + 2;
    while (depth > 0) {
      if (end >= text.length()) {
        throw code.refusal(at, "this comment is never closed");
      } else if (text.startsWith("*/", end)) {
        depth--;
        end += 2;
      } else if (database == Dialect.Kind.POSTGRESQL && text.startsWith("/*", end)) {
        depth++;
        end += 2;
      } else {
        end++;
      }
    }
    return end;
  }

  private boolean hasEscapes() {
    if (database != Dialect.Kind.POSTGRESQL || tokens.isEmpty()) {
      return database == Dialect.Kind.MARIADB;
    }
    Token prefix = tokens.get(tokens.size() - 1);
    return prefix.is("e") && prefix.end() == at;
  }

  private int endOfQuote(char quote, boolean escapes) {
    int end = at + 1;
    while (end < text.length()) {
      char next = text.charAt(end);
      boolean doubled = next == quote && end + 1 < text.length() && text.charAt(end + 1) == quote;
      if (next == quote && !doubled) {
        return end + 1;
      }
      end += doubled || (escapes && next == '\\') ? 2 : 1;
    }
    throw unclosed();
  }

  private boolean addDollarQuoted() {
    Matcher tag = DOLLARS.matcher(text).region(at, text.length());
    if (!tag.lookingAt()) {
      return false;
    }
    addQuoted(after(tag.group(), tag.end()));
    return true;
  }

  private int after(String closer, int from) {
    int index = text.indexOf(closer, from);
    if (index < 0) {
      throw unclosed();
    }
    return index + closer.length();
  }

  private Refusal unclosed() {
    return code.refusal(at, "this quote is never closed");
  }

  private void addQuoted(int end) {
    tokens.add(new Token(Token.Kind.QUOTED, text.substring(at, end), at, end));
    at = end;
  }

  private boolean add(Pattern pattern, Token.Kind kind) {
    Matcher matcher = pattern.matcher(text).region(at, text.length());
    if (!matcher.lookingAt()) {
      return false;
    }
    String found =
        kind == Token.Kind.NAME
            ? matcher.group(matcher.start(1) < 0 ? 2 : 1)
            : matcher.group().toLowerCase(Locale.ROOT);
    tokens.add(new Token(kind, found, at, matcher.end()));
    at = matcher.end();
    return true;
  }
}
