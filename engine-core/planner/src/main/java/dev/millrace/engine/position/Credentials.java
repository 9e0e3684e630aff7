package dev.millrace.engine.position;

import dev.millrace.api.settings.Secret;
import dev.millrace.engine.settings.Secrets;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * Tells what only proves who is asking, and may change any night, from what says who that is. Both
 * may be secret, so it goes by their names and places.
 */
final class Credentials {
  private static final Pattern PROOF =
      Pattern.compile(
          "(?i)(env:)?key|.*(sig|signature|cookie|session(.?id)?|(app|subscription|functions|license).?key)");
  private static final Pattern ACCOUNT =
      Pattern.compile(
          "(?i)(.*[-_:])?(user(name)?|tenant|account|scope|(client|tenant|account|user).?id)");
  private static final Pattern PASSWORD = Pattern.compile("(?i).*(pass|pwd|secret).*");
  private static final Pattern ADDRESS = Pattern.compile("(?s)jdbc:.*|\\S*(://|\\?)\\S*");
  private static final Pattern OPTION = Pattern.compile("(?<=[?&;])([^=&;?]+)=[^&;]*");
  private static final Pattern LOGIN =
      Pattern.compile("(://(?:\\$\\{[^}]*+}|[^/:@])*+|:thin:[^/@]*+)[:/](?!\\d+[/?])[^@]*+@");

  private Credentials() {}

  static boolean isName(String name) {
    return !namesAccount(name) && (Secret.isSuggestedBy(name) || PROOF.matcher(name).matches());
  }

  static boolean namesAccount(String name) {
    return ACCOUNT.matcher(name).matches();
  }

  /** Returns whether the setting that some keys lead to is one, or a part of one. */
  static boolean areAt(List<String> keys) {
    String last = keys.isEmpty() ? "" : keys.get(keys.size() - 1);
    return !namesAccount(last)
        && !last.endsWith("url")
        && keys.stream().anyMatch(Credentials::isName);
  }

  /**
   * Returns the tokens and keys in a setting, as they are written, by their places. Unlike a
   * password, which comes with a user, one may be all that says who is asking.
   */
  static Map<String, String> tokensIn(List<String> keys, String text) {
    Map<String, String> tokens = new TreeMap<>();
    if (areAt(keys)) {
      tokens.put(String.join(".", keys), text);
    } else if (ADDRESS.matcher(text).matches()) {
      OPTION.matcher(text).results().forEach(option -> tokens.put(option.group(1), option.group()));
      tokens.keySet().removeIf(name -> !isName(name));
    } else {
      for (String name : Secrets.namesIn(text)) {
        if (isName(name)) {
          tokens.put(name, "${" + name + "}");
        }
      }
    }
    tokens.keySet().removeIf(name -> PASSWORD.matcher(name).matches());
    return tokens;
  }

  /** Returns text without those that it holds as an address. */
  static String without(String text) {
    if (!ADDRESS.matcher(text).matches()) {
      return text;
    }
    return OPTION
        .matcher(LOGIN.matcher(text).replaceFirst("$1@"))
        .replaceAll(option -> isName(option.group(1)) ? "" : "$0");
  }
}
