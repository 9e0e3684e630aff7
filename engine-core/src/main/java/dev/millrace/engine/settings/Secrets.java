package dev.millrace.engine.settings;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** The text of the secret settings that have been bound, so that a message can leave it out. */
public final class Secrets {
  private static final Pattern TELLING_NAME =
      Pattern.compile("(?i)pass|pwd|secret|token|credential|auth(?!or)|(api|access|private).?key");
  private static final Pattern TELLING_VALUE =
      Pattern.compile("(?is)(pass\\w*|pwd|secret|token)=|(://|^jdbc:).*[@?;]");

  private final Set<String> bound = ConcurrentHashMap.newKeySet();

  void add(String text) {
    bound.add(text);
  }

  /** Returns whether a parameter has gone into a secret, or looks as if it were meant to. */
  public boolean mayHold(String name, String value) {
    return !value.isEmpty()
        && (TELLING_NAME.matcher(name).find()
            || TELLING_VALUE.matcher(value).find()
            || bound.stream().anyMatch(secret -> secret.contains(value)));
  }
}
