package dev.millrace.engine.definition;

import dev.millrace.api.Refusal;
import dev.millrace.engine.plan.PlannedOutput;
import dev.millrace.engine.plan.PlannedTransform;
import dev.millrace.engine.plan.Send;
import dev.millrace.engine.plan.SendRule;
import dev.millrace.engine.settings.Binder;
import dev.millrace.engine.settings.Invalid;
import dev.millrace.engine.yaml.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a transform's {@code send}: one word, or a map with a word for each output. */
public final class SendReader {
  private static final String MAIN = "main";

  private SendReader() {}

  /** A bad value counts as left out, and hides no other problem. */
  static @Nullable SendRule read(@Nullable Node send, Binder binder) {
    if (!(send instanceof Node.Mapping outputs)) {
      Send forAll = send == null ? null : way(send, "send", binder);
      return forAll == null ? null : SendRule.of(forAll);
    }
    Map<String, Send> byOutput = new HashMap<>();
    for (Node.Entry entry : outputs.entries().values()) {
      String key = entry.key().text();
      Send way = way(entry.value(), "send of " + key, binder);
      if (way != null) {
        byOutput.put(key.equals(MAIN) ? PlannedOutput.MAIN : key, way);
      }
    }
    return new SendRule(null, Map.copyOf(byOutput));
  }

  private static @Nullable Send way(Node word, String name, Binder binder) {
    try {
      return binder.choice(word, Send.class, name);
    } catch (Invalid reportedOrUnknown) {
      return null;
    }
  }

  /** Reports each key that is no output, which only planning can tell. */
  public static void checkOutputs(TransformDefinition definition, PlannedTransform planned) {
    if (!(definition.source().get("send") instanceof Node.Mapping send)) {
      return;
    }
    List<String> names = new ArrayList<>();
    for (PlannedOutput output : planned.outputs()) {
      if (!output.name().equals(PlannedOutput.CALLER)) {
        names.add(keyOf(output));
      }
    }
    for (Node.Entry entry : send.entries().values()) {
      String key = entry.key().text();
      if (!names.contains(key)) {
        definition
            .binder()
            .report(
                entry.key(),
                "send names no output: \"" + key + "\"; " + Refusal.suggest(key, names));
      }
    }
  }

  /** Returns an output's key in the map. */
  public static String keyOf(PlannedOutput output) {
    return output.name().equals(PlannedOutput.MAIN) ? MAIN : output.name();
  }
}
