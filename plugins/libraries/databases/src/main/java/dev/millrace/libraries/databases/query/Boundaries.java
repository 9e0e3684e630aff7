package dev.millrace.libraries.databases.query;

import java.util.ArrayList;
import java.util.List;

/** Finds where statements end: at each semicolon outside brackets and the bodies of routines. */
final class Boundaries {
  private Boundaries() {}

  /** Returns the tokens of each statement that has any, without its semicolon. */
  static List<List<Token>> split(List<Token> tokens) {
    List<List<Token>> statements = new ArrayList<>();
    for (int start = 0; start < tokens.size(); ) {
      int end = end(tokens, start);
      if (end > start) {
        statements.add(tokens.subList(start, end));
      }
      start = end + 1;
    }
    return statements;
  }

  private static int end(List<Token> tokens, int start) {
    boolean hasBody = hasBody(tokens.subList(start, tokens.size()));
    int depth = 0;
    for (int at = start; at < tokens.size(); at++) {
      Token token = tokens.get(at);
      if (token.is(";") && depth <= 0) {
        return at;
      } else if (token.is("(")) {
        depth++;
      } else if (token.is(")")) {
        depth--;
      } else if (hasBody) {
        depth += blocksOpened(tokens, at);
      }
    }
    return tokens.size();
  }

  private static boolean hasBody(List<Token> tokens) {
    if (tokens.get(0).is("begin")) {
      return tokens.size() > 1 && tokens.get(1).is("not");
    }
    return tokens.get(0).is("create")
        && tokens.stream()
            .takeWhile(token -> !token.is(";", "table", "view", "index", "as"))
            .anyMatch(token -> token.is("trigger", "procedure", "function", "event"));
  }

  /** Blocks such as {@code if ... end if} lie within a {@code begin}, so they need no counting. */
  private static int blocksOpened(List<Token> tokens, int at) {
    Token token = tokens.get(at);
    Token before = tokens.get(Math.max(at - 1, 0));
    Token after = tokens.get(Math.min(at + 1, tokens.size() - 1));
    if (before.is(".")) {
      return 0;
    }
    if (token.is("end")) {
      return after.is("if", "loop", "while", "repeat", "for") ? 0 : -1;
    }
    return token.is("begin", "case") && !before.is("end") ? 1 : 0;
  }
}
