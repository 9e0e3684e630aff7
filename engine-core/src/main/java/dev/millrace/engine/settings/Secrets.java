package dev.millrace.engine.settings;

import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** The text of the secret settings that have been bound, so that a message can leave it out. */
public final class Secrets {
  private static final Pattern TELLING_NAME =
      Pattern.compile("(?i)pass|pwd|secret|token|credential|auth(?!or)|(api|access|private).?key");
  private static final Pattern TELLING_VALUE =
      Pattern.compile("(?is)(pass\\w*|pwd|secret|token)=|(://|^jdbc:).*[@?;]");

  private static final Pattern PARAMETER = Pattern.compile("\\$\\{([^}]*)}");

  private final Set<String> bound = ConcurrentHashMap.newKeySet();
  private final Set<String> names = ConcurrentHashMap.newKeySet();
  private final Map<String, String> variables = new ConcurrentHashMap<>();

  /** Notes that a secret setting is written so, whether or not its parameters have values yet. */
  void addSource(String written) {
    PARAMETER.matcher(written).results().forEach(match -> names.add(match.group(1)));
  }

  void addVariable(String name, String value) {
    variables.put(name, value);
  }

  /** Returns the environment variables that have been read, any of which may be a secret. */
  public Map<String, String> variables() {
    return Collections.unmodifiableMap(variables);
  }

  void add(String text) {
    bound.add(text);
  }

  /** Returns whether a parameter has gone into a secret, or looks as if it were meant to. */
  public boolean mayHold(String name, String value) {
    return !value.isEmpty()
        && (names.contains(name)
            || TELLING_NAME.matcher(name).find()
            || TELLING_VALUE.matcher(value).find()
            || bound.stream().anyMatch(secret -> secret.contains(value)));
  }
}
