package dev.millrace.engine.definition;

import dev.millrace.engine.settings.Binder;
import dev.millrace.engine.settings.Invalid;
import dev.millrace.engine.yaml.Node;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * One transform as the file states it.
 *
 * @param source its keys, placed at the line of its name
 * @param from for each input, by name, the hops that it reads
 * @param binder reports problems under this transform's name
 */
public record TransformDefinition(
    String name,
    TransformKeys keys,
    Node.Mapping source,
    Map<String, List<Node.Scalar>> from,
    Binder binder) {

  /** The input that a plain {@code from} gives. */
  public static final String MAIN = "main";

  /** Returns it under another name. Its problems keep the name that the file has. */
  public TransformDefinition named(String other) {
    return new TransformDefinition(other, keys, source, from, binder);
  }

  /** Returns the settings, which are empty if there is no {@code with}. */
  public Node with() {
    return Objects.requireNonNullElse(keys.with(), new Node.Mapping(Map.of(), source.place()));
  }

  /** Reports a problem at the line of one of the transform's keys. */
  public Invalid report(String key, String message) {
    return binder.report(new Node.Mapping(Map.of(), source.placeOf(key)), message);
  }
}
