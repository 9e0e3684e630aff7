package dev.millrace.engine.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.millrace.api.Plan;
import dev.millrace.api.Refusal;
import dev.millrace.api.Work;
import dev.millrace.api.data.Field;
import dev.millrace.api.run.Failure;
import dev.millrace.engine.definition.PipelineDefinition;
import dev.millrace.engine.definition.TransformDefinition;
import dev.millrace.engine.definition.TransformKeys;
import dev.millrace.engine.file.DataFiles;
import dev.millrace.engine.plugin.Catalog;
import dev.millrace.engine.plugin.ContextLoader;
import dev.millrace.engine.plugin.LoadedTransform;
import dev.millrace.engine.settings.Invalid;
import dev.millrace.engine.yaml.Node;
import dev.millrace.engine.yaml.Place;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Plans each transform after those that it reads. One that is refused does not stop the others. */
public final class Planner {
  private final PipelineDefinition pipeline;
  private final Scope scope;
  private final @Nullable String copiesForAll;
  private final Wiring wiring;
  private final Map<String, PlannedTransform> planned = new LinkedHashMap<>();

  /** For a transform in shares, the recombiner that was added, which its readers read instead. */
  private final Map<String, PlannedTransform> added = new HashMap<>();

  private Planner(
      PipelineDefinition pipeline,
      Catalog catalog,
      DataFiles files,
      @Nullable String copiesForAll) {
    this.pipeline = pipeline;
    this.scope = new Scope(catalog, files, pipeline.connections(), new HashMap<>());
    this.copiesForAll = copiesForAll;
    this.wiring = new Wiring(pipeline);
  }

  /**
   * Returns the transforms that could be planned, each after those that it reads. The definition's
   * problems say why any other could not.
   *
   * @param copiesForAll the copies of every transform that allows them, in place of the file's
   */
  public static List<PlannedTransform> plan(
      PipelineDefinition pipeline,
      Catalog catalog,
      DataFiles files,
      @Nullable String copiesForAll) {
    Planner planner = new Planner(pipeline, catalog, files, copiesForAll);
    planner.wiring.order().forEach(planner::planWithRecombiner);
    planner.connect();
    return List.copyOf(planner.planned.values());
  }

  private void planWithRecombiner(TransformDefinition definition) {
    Optional<PlannedTransform> result = plan(definition, null);
    if (result.isEmpty()) {
      return;
    }
    PlannedTransform transform = result.get();
    planned.put(transform.name(), transform);
    if (transform.givesShares()
        && transform.plan().work() instanceof Work.InShares shares
        && !isRecombinedInFile(transform, shares.recombiner())) {
      String reason =
          "%s runs in %s copies, and their rows must become one stream again"
              .formatted(transform.name(), transform.copies());
      plan(recombiner(definition, shares.recombiner()), reason)
          .ifPresentOrElse(
              recombiner -> {
                recombiner.main().standIn(transform.main());
                added.put(transform.name(), recombiner);
                planned.put(recombiner.name(), recombiner);
              },
              () -> planned.remove(transform.name()));
    }
  }

  private boolean isRecombinedInFile(PlannedTransform transform, String type) {
    List<TransformDefinition> readers = wiring.readersOfMain(transform.name());
    return readers.size() == 1
        && readers.get(0).keys().type().equals(type)
        && readers.get(0).from().values().stream().mapToInt(List::size).sum() == 1;
  }

  private TransformDefinition recombiner(TransformDefinition of, String type) {
    String name = of.name() + " (" + type + ")";
    while (pipeline.names().contains(name)) {
      name += "'";
    }
    Place place = of.source().placeOf("copies");
    return new TransformDefinition(
        name,
        new TransformKeys(type, null, null, of.keys().send(), "1", List.of(), null, null),
        new Node.Mapping(Map.of(), place),
        Map.of(
            TransformDefinition.MAIN, List.of(new Node.Scalar(of.name(), Node.Kind.TEXT, place))),
        of.binder().about(name));
  }

  private Optional<PlannedTransform> plan(
      TransformDefinition definition, @Nullable String addedBecause) {
    LoadedTransform transform;
    try {
      transform = scope.catalog().load(definition.keys().type());
    } catch (Refusal refusal) {
      definition.report("type", String.valueOf(refusal.getMessage()));
      return Optional.empty();
    }
    try (ContextLoader unused = new ContextLoader(transform.classLoader())) {
      Object settings = definition.binder().settings(definition.with(), transform.settings());
      Optional<Map<String, PlannedInput>> inputs = inputs(definition);
      if (inputs.isPresent()) {
        TransformPlanning planning = new TransformPlanning(definition, inputs.get(), scope);
        Plan plan = transform.plan(settings, planning);
        return Optional.of(
            planning.finish(
                plan,
                transform.classLoader(),
                addedBecause == null ? copiesForAll : null,
                addedBecause));
      }
    } catch (Invalid reported) {
      return Optional.empty();
    } catch (Refusal refusal) {
      // A field may be named like a transform, so the settings are searched first.
      String subject = refusal.subject();
      boolean inSettings = subject != null && definition.with().find(subject).isPresent();
      definition.binder().report(refusal, inSettings ? definition.with() : definition.source());
    } catch (IOException | Failure e) {
      definition.report("with", String.valueOf(e.getMessage()));
    } catch (RuntimeException | Error e) {
      LoggerFactory.getLogger(Planner.class).debug("{} failed to plan", definition.name(), e);
      definition.report("type", "the plugin failed while planning: " + e);
    }
    return Optional.empty();
  }

  /** Returns nothing if a transform that this one reads could not be planned. */
  private Optional<Map<String, PlannedInput>> inputs(TransformDefinition reader) throws Invalid {
    Map<String, PlannedInput> inputs = new LinkedHashMap<>();
    for (Map.Entry<String, List<Node.Scalar>> input : reader.from().entrySet()) {
      List<Hop> hops = new ArrayList<>();
      for (Node.Scalar name : input.getValue()) {
        Optional<Wiring.Reference> reference = wiring.resolve(name.text());
        if (reference.isEmpty() || !planned.containsKey(reference.get().transform())) {
          return Optional.empty();
        }
        addHops(reference.get(), reader, name, hops);
      }
      inputs.put(
          input.getKey(), new PlannedInput(input.getKey(), hops, hops.get(0).from().fields()));
    }
    return Optional.of(inputs);
  }

  private void addHops(
      Wiring.Reference reference, TransformDefinition reader, Node.Scalar name, List<Hop> hops)
      throws Invalid {
    boolean main = reference.output().equals(PlannedOutput.MAIN);
    PlannedTransform source = requireNonNull(planned.get(reference.transform()));
    source = main ? added.getOrDefault(source.name(), source) : source;
    if (main && source.givesShares()) {
      for (int share = 0; share < source.copies(); share++) {
        hops.add(new Hop(source.main(), reader.name(), share, null));
      }
      return;
    }
    List<String> names = source.outputs().stream().map(PlannedOutput::name).toList();
    int index = names.indexOf(reference.output());
    if (index < 0) {
      String advice = Refusal.suggest(reference.output(), names.subList(1, names.size()));
      throw reader
          .binder()
          .report(
              name,
              "%s has no output \"%s\"; %s".formatted(source.name(), reference.output(), advice));
    }
    PlannedOutput output = source.outputs().get(index);
    int[] columns = hops.isEmpty() ? null : columns(hops.get(0).from(), output, reader, name);
    hops.add(new Hop(output, reader.name(), Hop.WHOLE, columns));
  }

  /** Lines an output's fields up with those of the first hop in the same list. */
  private static int @Nullable [] columns(
      PlannedOutput first, PlannedOutput other, TransformDefinition reader, Node.Scalar name)
      throws Invalid {
    List<String> wanted = first.fields().stream().map(Field::toString).toList();
    List<String> given = other.fields().stream().map(Field::toString).toList();
    if (wanted.equals(given)) {
      return null;
    }
    if (!Set.copyOf(wanted).equals(Set.copyOf(given))) {
      throw reader
          .binder()
          .report(
              name,
              "hops in one list must have the same fields, but %s and %s"
                  .formatted(only(first, wanted, given), only(other, given, wanted)));
    }
    return wanted.stream().mapToInt(given::indexOf).toArray();
  }

  private static String only(PlannedOutput output, List<String> own, List<String> others) {
    String extra = own.stream().filter(field -> !others.contains(field)).collect(joining(", "));
    return output.reference() + (extra.isEmpty() ? " does not" : " has {" + extra + "}");
  }

  /** Readers take their turns in the file's order, which planning order need not be. */
  private void connect() {
    Stream.concat(pipeline.names().stream().map(planned::get), added.values().stream())
        .filter(Objects::nonNull)
        .flatMap(transform -> transform.inputs().stream())
        .flatMap(input -> input.hops().stream())
        .forEach(hop -> hop.from().readers().add(hop));
  }
}
