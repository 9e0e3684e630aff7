package dev.millrace.cli.history;

import dev.millrace.api.DataName;
import dev.millrace.api.settings.Argument;
import dev.millrace.api.settings.Mask;
import dev.millrace.api.settings.Origin;
import dev.millrace.api.settings.Secret;
import dev.millrace.engine.settings.Secrets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes out of a record all that a run knows, at one moment, to be secret. */
final class RecordMask {
  private final Secrets secrets;
  private final boolean planned;
  private final Mask parameterValues;

  /** For SQL, where nothing tells a password from any other value. */
  private final Mask variableValues;

  /** What the record leaves out elsewhere, and a program may print. */
  private final List<String> unstored = new ArrayList<>();

  private @Nullable Mask unstoredValues;

  private final Map<String, @Nullable String> parameters = new LinkedHashMap<>();

  /**
   * @param planned whether the run has learnt where its parameters go; until then, any of them may
   *     be a password
   */
  RecordMask(Secrets secrets, Map<String, Argument> values, boolean planned) {
    this.secrets = secrets;
    this.planned = planned;
    List<String> hidden = new ArrayList<>();
    for (Map.Entry<String, Argument> parameter : values.entrySet()) {
      String text = parameter.getValue().text();
      boolean secret =
          secrets.mayHold(parameter.getKey(), parameter.getValue())
              || secrets.isInDoubt(parameter.getKey(), text);
      if (secret) {
        hidden.add(text);
      } else if (!planned && maybeSecret(text)) {
        unstored.add(text);
      }
      parameters.put(parameter.getKey(), !planned ? null : secret ? Secret.MASK : text);
    }
    List<String> variables = new ArrayList<>();
    for (Map.Entry<String, String> variable : secrets.variables().entrySet()) {
      if (maybeSecret(variable.getValue())) {
        (Secret.isSuggestedBy(variable.getKey()) ? hidden : variables).add(variable.getValue());
      }
    }
    parameterValues = new Mask(hidden);
    variableValues = new Mask(variables);
    for (Map.Entry<String, @Nullable String> parameter : parameters.entrySet()) {
      String shown = parameter.getValue();
      parameter.setValue(shown == null ? null : parameterValues.apply(shown));
    }
    for (String variable : variables) {
      if (!parameters.containsValue(variable)) {
        unstored.add(variable);
      }
    }
  }

  private static boolean maybeSecret(String value) {
    return !Origin.WRITTEN.withSecret(value).secrets().isEmpty();
  }

  /** Returns them with null for each value that cannot be judged yet. */
  Map<String, @Nullable String> parameters() {
    return parameters;
  }

  /** Returns whether what was given for a parameter can be judged. */
  boolean knowsParameters() {
    return planned;
  }

  String text(String text) {
    // In this order, since a parameter may be an address that holds a password.
    return secrets.masked(parameterValues.apply(text));
  }

  /** Like {@link #text}, for a message of the log, in which anything may have been printed. */
  String logged(String message) {
    if (unstoredValues == null) {
      unstoredValues = new Mask(unstored);
    }
    return unstoredValues.apply(text(message));
  }

  /** Returns a copy of some maps and lists. */
  @Nullable Object tree(@Nullable Object value) {
    if (value instanceof String text) {
      return text(text);
    } else if (value instanceof List<?> list) {
      List<@Nullable Object> items = new ArrayList<>(list.size());
      for (Object item : list) {
        items.add(tree(item));
      }
      return items;
    } else if (value instanceof Map<?, ?> map) {
      Map<String, @Nullable Object> copy = new LinkedHashMap<>();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        copy.put(String.valueOf(entry.getKey()), tree(entry.getValue()));
      }
      if (map.get("kind") == DataName.Kind.QUERY && copy.get("name") instanceof String sql) {
        copy.put("name", variableValues.apply(sql));
      }
      return copy;
    }
    return value;
  }
}
