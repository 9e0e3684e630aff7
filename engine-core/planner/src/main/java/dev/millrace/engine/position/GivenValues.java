package dev.millrace.engine.position;

import dev.millrace.engine.definition.Environment;
import dev.millrace.engine.settings.Secrets;
import dev.millrace.engine.yaml.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * The values from outside a pipeline's text that may choose a source's rows, though no plan can
 * tell: parameters, secrets, environment variables, and the account that the source reads as.
 */
final class GivenValues {
  /** The settings whose entries go to the server as they are. */
  private static final Set<String> SENT = Set.of("headers", "query", "properties");

  private final List<Map.Entry<String, String>> values = new ArrayList<>();

  /** The values of the source's tokens. They may change from run to run, and are never stored. */
  final List<String> tokens = new ArrayList<>();

  /**
   * Returns each as a name, an equals sign and a digest.
   *
   * @param salt what is the same wherever two values are compared
   */
  Set<String> digests(String salt) {
    Set<String> digests = new TreeSet<>();
    for (Map.Entry<String, String> each : values) {
      String name = each.getKey();
      digests.add(name + "=" + PositionIdentity.hash(List.of(salt, name, each.getValue())));
    }
    return digests;
  }

  static String nameIn(String digest) {
    return digest.substring(0, digest.lastIndexOf('='));
  }

  private void add(String name, String value) {
    values.add(Map.entry(name, Credentials.without(value)));
  }

  /** Adds what is filled into some settings. */
  void addUsedBy(WrittenSettings settings) {
    settings.forEachValue(
        (keys, text) -> {
          if (!Credentials.areAt(keys)) {
            usedBy(Credentials.without(text), settings).forEach(this::add);
          }
        });
  }

  /** Adds the user, the headers and the like of a source or its connection, however given. */
  void addAccountIn(WrittenSettings settings) {
    settings.forEachValue(
        (keys, text) -> {
          boolean counts =
              !keys.isEmpty()
                  && !keys.get(0).equals("fields")
                  && (SENT.contains(keys.get(0))
                      || Credentials.namesAccount(keys.get(keys.size() - 1)));
          if (counts && !Credentials.areAt(keys)) {
            String filled = text;
            for (Map.Entry<String, String> each : usedBy(text, settings).entrySet()) {
              filled = filled.replace("${" + each.getKey() + "}", each.getValue());
            }
            add(String.join(".", keys), filled);
          }
        });
  }

  /** Adds where the tokens of a source or its connection come from, which outlasts their values. */
  void addTokensIn(WrittenSettings settings, Environment environment) {
    settings.forEachValue(
        (keys, text) ->
            Credentials.tokensIn(keys, text)
                .forEach((place, written) -> addToken(place, written, settings, environment)));
  }

  private void addToken(
      String place, String written, WrittenSettings settings, Environment environment) {
    addOrigin(place, Secrets.namesIn(written));
    for (String name : Secrets.namesIn(written)) {
      settings.view().peek(name, settings.with().place()).ifPresent(tokens::add);
      if (environment.defines(name)) {
        addOrigin("${" + name + "}", environment.name().stream().toList());
      } else if (settings.view().defaultOf(name).orElse(null) instanceof Node.Scalar fallback) {
        addOrigin("${" + name + "}", Secrets.namesIn(fallback.text()));
      }
    }
  }

  private void addOrigin(String token, List<String> names) {
    if (!names.isEmpty()) {
      values.add(Map.entry("the source of " + token, names.toString()));
    }
  }

  private static Map<String, String> usedBy(String text, WrittenSettings settings) {
    Map<String, String> used = settings.parametersIn(text);
    for (String name : Secrets.namesIn(text)) {
      if (!Credentials.isName(name)) {
        settings
            .view()
            .peek(name, settings.with().place())
            .ifPresent(value -> used.put(name, value));
      }
    }
    used.keySet().removeIf(Credentials::isName);
    return used;
  }
}
