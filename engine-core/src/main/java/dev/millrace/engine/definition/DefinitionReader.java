package dev.millrace.engine.definition;

import dev.millrace.engine.settings.Binder;
import dev.millrace.engine.settings.Invalid;
import dev.millrace.engine.settings.Parameters;
import dev.millrace.engine.settings.Shape;
import dev.millrace.engine.yaml.Node;
import dev.millrace.engine.yaml.Problems;
import dev.millrace.engine.yaml.RefusedException;
import dev.millrace.engine.yaml.YamlReader;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads pipeline files, and files of parameters. */
public final class DefinitionReader {
  private static final Shape.Group PIPELINE = Shape.ofRecord(PipelineKeys.class);
  private static final Shape.Group TRANSFORM = Shape.ofRecord(TransformKeys.class);

  private DefinitionReader() {}

  /** Returns as much of a pipeline as can be read, and adds what is wrong to the problems. */
  public static PipelineDefinition read(
      Path file, Map<String, Parameters.Filled> given, Problems problems) {
    Node root = YamlReader.read(file, problems);
    if (!(root instanceof Node.Mapping)) {
      throw new RefusedException(
          root.place(),
          (root.isNull() ? "the file is empty" : "the file is not a pipeline")
              + "; a pipeline is a map with the key transforms");
    }
    Parameters parameters = new Parameters(folderOf(file), problems);
    Binder binder = new Binder(parameters, problems);
    Map<String, Node.Entry> entries;
    Node connections = null;
    try {
      PipelineKeys keys = (PipelineKeys) binder.keys(root, PIPELINE);
      connections = keys.connections();
      Node none = new Node.Mapping(Map.of(), root.place());
      parameters.declare(
          binder.mapping(Objects.requireNonNullElse(keys.parameters(), none), "parameters"), given);
      entries = binder.mapping(keys.transforms(), "transforms").entries();
      if (entries.isEmpty()) {
        throw binder.report(keys.transforms(), "the pipeline has no transforms");
      }
    } catch (Invalid e) {
      entries = Map.of();
    }
    Map<String, TransformDefinition> transforms = new LinkedHashMap<>();
    entries.forEach(
        (name, entry) ->
            transform(entry, binder.about(name)).ifPresent(read -> transforms.put(name, read)));
    return new PipelineDefinition(
        entries.keySet(),
        transforms,
        new Connections(connections, folderOf(file), binder, problems));
  }

  /**
   * Reads a file of {@code NAME: value} lines. Its paths are relative to it.
   *
   * @throws RefusedException if it is anything else
   */
  public static Map<String, Parameters.Filled> readParameters(Path file) {
    Problems problems = new Problems();
    Binder binder = new Binder(new Parameters(folderOf(file), problems), problems);
    Map<String, Parameters.Filled> values = new LinkedHashMap<>();
    try {
      Node.Mapping root = binder.mapping(YamlReader.read(file, problems), "a file of parameters");
      for (Node.Entry entry : root.entries().values()) {
        values.put(entry.key().text(), binder.text(entry.value(), entry.key().text()));
      }
    } catch (Invalid e) {
      values.clear();
    }
    problems.refuseIfAny();
    return values;
  }

  private static Optional<TransformDefinition> transform(Node.Entry entry, Binder binder) {
    try {
      Node.Mapping source =
          new Node.Mapping(
              binder.mapping(entry.value(), "a transform").entries(), entry.key().place());
      TransformKeys keys = (TransformKeys) binder.keys(source, TRANSFORM);
      TransformDefinition definition =
          new TransformDefinition(
              entry.key().text(), keys, source, inputs(keys.from(), binder), binder);
      TransformKeys.checkCopies(keys.copies())
          .ifPresent(problem -> definition.report("copies", problem));
      if (definition.name().isBlank()) {
        binder.report(source, "a transform needs a name");
      }
      return Optional.of(definition);
    } catch (Invalid e) {
      return Optional.empty();
    }
  }

  private static Map<String, List<Node.Scalar>> inputs(@Nullable Node from, Binder binder)
      throws Invalid {
    Map<String, List<Node.Scalar>> inputs = new LinkedHashMap<>();
    if (from instanceof Node.Mapping named) {
      for (Node.Entry input : named.entries().values()) {
        inputs.put(input.key().text(), hops(input.value(), binder));
      }
    } else if (from != null) {
      inputs.put(TransformDefinition.MAIN, hops(from, binder));
    }
    return inputs;
  }

  private static List<Node.Scalar> hops(Node node, Binder binder) throws Invalid {
    Map<String, Node.Scalar> hops = new LinkedHashMap<>();
    for (Node hop : node instanceof Node.Sequence list ? list.items() : List.of(node)) {
      String name = binder.text(hop, "each hop in from").text();
      if (hops.put(name, new Node.Scalar(name, Node.Kind.TEXT, hop.place())) != null) {
        throw binder.report(hop, "from lists \"" + name + "\" twice");
      }
    }
    if (hops.isEmpty()) {
      throw binder.report(node, "from is an empty list");
    }
    return List.copyOf(hops.values());
  }

  static Path folderOf(Path file) {
    return Objects.requireNonNullElse(file.getParent(), Path.of(""));
  }
}
