package dev.millrace.engine.position;

import dev.millrace.api.settings.Secret;
import java.util.List;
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
