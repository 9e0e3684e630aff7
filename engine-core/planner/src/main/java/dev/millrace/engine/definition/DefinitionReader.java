package dev.millrace.engine.definition;

import dev.millrace.api.Refusal;
import dev.millrace.api.settings.Argument;
import dev.millrace.engine.plan.PlannedInput;
import dev.millrace.engine.plan.TransformOptions;
import dev.millrace.engine.settings.Binder;
import dev.millrace.engine.settings.Invalid;
import dev.millrace.engine.settings.Parameters;
import dev.millrace.engine.settings.Secrets;
import dev.millrace.engine.yaml.Node;
import dev.millrace.engine.yaml.Problems;
import dev.millrace.engine.yaml.RefusedException;
import dev.millrace.engine.yaml.YamlReader;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the keys of pipeline files, and files of parameters. */
public final class DefinitionReader {
  private DefinitionReader() {}

  /** Returns as much of a pipeline as can be read, and adds what is wrong to the problems. */
  public static PipelineDefinition read(
      Document document,
      Map<String, Argument> given,
      boolean usesState,
      Environment environment,
      Problems problems) {
    Binder binder = environment.binder(document, problems);
    Map<String, Node.Entry> entries = Map.of();
    Node connections = null;
    StateFile state = null;
    try {
      PipelineKeys keys = binder.keys(document.root(), PipelineKeys.class);
      connections = keys.connections();
      Node.Mapping declared = declared(document, binder);
      if (keys.state() != null && usesState) {
        state = stateFile(keys.state(), declared, given, environment, binder);
      }
      Map<String, Argument> values = new LinkedHashMap<>();
      if (state != null) {
        state
            .values()
            .forEach((name, kept) -> values.put(name, kept.asArgument(document.folder())));
        values.keySet().retainAll(declared.entries().keySet());
        values.keySet().removeIf(environment::isReplaced);
      }
      values.putAll(given);
      binder.parameters().declare(declared, values);
      entries = binder.mapping(keys.transforms(), "transforms").entries();
      if (entries.isEmpty()) {
        binder.report(keys.transforms(), "the pipeline has no transforms");
      }
    } catch (Invalid reported) {
      // Its connections may have mistakes too.
    }
    Map<String, TransformDefinition> transforms = new LinkedHashMap<>();
    entries.forEach(
        (name, entry) ->
            transform(entry, binder.about(name)).ifPresent(read -> transforms.put(name, read)));
    Connections usable = new Connections(connections, binder, environment);
    if (!binder.parameters().values().isEmpty() || binder.secrets().isCautious()) {
      usable.noteSecrets();
      environment.checkGiven(document, binder.parameters(), problems);
    }
    return new PipelineDefinition(
        document, entries.keySet(), transforms, binder.parameters(), usable, state, problems);
  }

  /** Returns the parameters that a file's connections use, which it need not declare. */
  public static Set<String> usedByConnections(
      Document document, Map<String, Argument> given, Environment environment) {
    return connections(document, given, environment, new Problems()).parameters();
  }

  /** Returns the connections of a pipeline or a workflow. Only their own problems are added. */
  public static Connections connections(
      Document document, Map<String, Argument> given, Environment environment, Problems problems) {
    Binder binder = environment.binder(document, new Problems());
    try {
      binder.parameters().declare(declared(document, binder), given);
    } catch (Invalid reportedWhenItIsRead) {
      // Most connections use no parameter.
    }
    Node connections = document.root().get("connections");
    return new Connections(
        connections == null || connections.isNull() ? null : connections,
        new Binder(binder.parameters().copy(problems), problems),
        environment);
  }

  /** Returns what stands under the key {@code parameters}. */
  static Node.Mapping declared(Document document, Binder binder) throws Invalid {
    Node given = document.root().get("parameters");
    return given == null || given.isNull()
        ? new Node.Mapping(Map.of(), document.root().place())
        : binder.mapping(given, "parameters");
  }

  /** The path may use parameters, which then have the values that they would have without it. */
  private static @Nullable StateFile stateFile(
      Node path,
      Node.Mapping declared,
      Map<String, Argument> given,
      Environment environment,
      Binder binder) {
    Parameters early = binder.parameters().copy(new Problems());
    early.declare(declared, given);
    try {
      Binder own = new Binder(early.copy(binder.problems()), binder.problems());
      return EnvironmentState.read(
          own.location(path, "state"), declared.entries().keySet(), environment, binder.problems());
    } catch (Refusal refusal) {
      binder.report(refusal, path);
      return null;
    } catch (Invalid reportedOrUnknown) {
      return null;
    }
  }

  /**
   * Reads a file of {@code NAME: value} lines. Its paths are relative to it.
   *
   * @throws RefusedException if it is anything else
   */
  public static Map<String, Argument> readParameters(Path file) {
    Problems problems = new Problems();
    Binder binder = Binder.forFolder(Document.folderOf(file), new Secrets(), problems);
    Map<String, Argument> values = new LinkedHashMap<>();
    try {
      Node.Mapping root = binder.mapping(YamlReader.read(file, problems), "a file of parameters");
      for (Node.Entry entry : root.entries().values()) {
        values.put(entry.key().text(), binder.value(entry.value(), entry.key().text()));
      }
    } catch (Invalid e) {
      values.clear();
    }
    problems.refuseIfAny();
    return values;
  }

  private static Optional<TransformDefinition> transform(Node.Entry entry, Binder binder) {
    try {
      Node.Mapping source = binder.mapping(entry, "a transform");
      TransformKeys keys = binder.keys(source, TransformKeys.class);
      String most = keys.maxErrors();
      ErrorLimit limit =
          most == null ? null : ErrorLimit.read(most, source.placeOf("max-errors"), binder);
      TransformOptions options =
          new TransformOptions(
              keys.type(),
              SendReader.read(keys.send(), binder),
              source.get("copies") == null ? null : keys.copies(),
              keys.partitionBy(),
              limit == null ? null : limit.rows(),
              limit == null ? null : limit.percent());
      Node with = Node.Mapping.orEmpty(keys.with(), source.place());
      TransformDefinition definition =
          new TransformDefinition(
              entry.key().text(), options, with, source, inputs(keys.from(), binder), binder);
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
      inputs.put(PlannedInput.MAIN, hops(from, binder));
    }
    return inputs;
  }

  private static List<Node.Scalar> hops(Node node, Binder binder) throws Invalid {
    Map<String, Node.Scalar> hops = new LinkedHashMap<>();
    for (Node hop : node.asList()) {
      String name = binder.text(hop, "each hop in from").text();
      if (hops.put(name, new Node.Scalar(name, hop.place())) != null) {
        throw binder.report(hop, "from lists \"" + name + "\" twice");
      }
    }
    if (hops.isEmpty()) {
      throw binder.report(node, "from is an empty list");
    }
    return List.copyOf(hops.values());
  }
}
