package dev.millrace.engine.planner;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.FileOutput;
import dev.millrace.api.Plan;
import dev.millrace.api.Refusal;
import dev.millrace.api.Transform;
import dev.millrace.api.Work;
import dev.millrace.api.call.Call;
import dev.millrace.api.data.Field;
import dev.millrace.api.run.ContextLoader;
import dev.millrace.engine.definition.PipelineDefinition;
import dev.millrace.engine.definition.SendReader;
import dev.millrace.engine.definition.TransformDefinition;
import dev.millrace.engine.plan.Hop;
import dev.millrace.engine.plan.Place;
import dev.millrace.engine.plan.PlannedInput;
import dev.millrace.engine.plan.PlannedOutput;
import dev.millrace.engine.plan.PlannedTransform;
import dev.millrace.engine.plan.ResolvedPlan;
import dev.millrace.engine.plugin.Loaded;
import dev.millrace.engine.settings.Binder;
import dev.millrace.engine.settings.Invalid;
import dev.millrace.engine.yaml.Node;
import dev.millrace.engine.yaml.Problems;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Plans each transform after those that it reads. One that is refused does not stop the others. */
public final class Planner {
  /**
   * What could be planned.
   *
   * @param complete false if any transform was refused, or depends on something not known yet
   * @param fields those of each main output, also where a source has only stated them
   */
  public record Outcome(ResolvedPlan plan, boolean complete, Map<String, List<Field>> fields) {
    public static final Outcome NOTHING = new Outcome(List.of(), false);

    Outcome(List<PlannedTransform> transforms, boolean complete) {
      this(new ResolvedPlan(transforms), complete, Map.of());
    }
  }

  /** Finds a transform's inputs, or nothing if one that it reads could not be planned. */
  private interface InputFinder {
    Optional<HopResolver.Inputs> find() throws Invalid;
  }

  private final PipelineDefinition pipeline;
  private final PipelineScope scope;

  /** Stands before the names of a part's transforms. */
  private final String prefix;

  private final Wiring wiring;
  private final HopResolver hops;
  private final List<PlannedTransform> ordered = new ArrayList<>();
  private boolean complete = true;

  /** Whether only fields are asked for, so that a stand-in may be part of the plan. */
  private boolean probing;

  /** Starts on the scope's pipeline. What is wrong with it goes to the definition's problems. */
  public Planner(PipelineScope scope) {
    this(scope, "");
  }

  Planner(PipelineScope scope, String prefix) {
    this.pipeline = requireNonNull(scope.pipeline());
    this.scope = scope;
    this.prefix = prefix;
    this.wiring = new Wiring(pipeline);
    this.hops = new HopResolver(wiring, pipeline.names(), prefix);
  }

  public Outcome plan() {
    return plan(Map.of());
  }

  /** Plans it with something else in the place of some transforms, by their names. */
  public Outcome plan(Map<String, Substitute> substitutes) {
    pipeline.transforms().values().forEach(this::noteOutputFiles);
    scope.positions().expectStores(new PositionHosts(pipeline, scope, prefix));
    for (TransformDefinition definition : wiring.order()) {
      Substitute substitute = substitutes.get(definition.name());
      if (substitute == null) {
        add(definition);
      } else {
        substitute(definition, substitute);
      }
    }
    return outcome();
  }

  /** Plans the pipeline's only transform, with inputs of which just the fields are known. */
  public Outcome planWith(Map<String, List<Field>> inputs) {
    TransformDefinition only = pipeline.transforms().values().iterator().next();
    probing = true;
    Map<String, InputBuilder> given = new LinkedHashMap<>();
    inputs.forEach(
        (role, fields) -> {
          TransformBuilder source =
              new TransformBuilder("the input " + role, only.place(), only.options())
                  .giving(fields);
          Hop hop = Hop.of(source.buildPassing().main(), only.name());
          given.put(role, new InputBuilder(role, List.of(hop), fields));
        });
    add(only, inputs.keySet(), () -> Optional.of(new HopResolver.Inputs(given, false)));
    return outcome();
  }

  private Outcome outcome() {
    ResolvedPlan plan = new ResolvedPlan(ordered);
    if (scope.boundary().kept().isPresent() || !scope.positions().isEmpty()) {
      // A kept value that is ahead of the rows that were loaded would skip the others for good.
      ordered.forEach(transform -> refuseToGuess(transform, plan));
    }
    boolean allRead = pipeline.transforms().size() == pipeline.names().size();
    return new Outcome(plan, complete && allRead, hops.fields());
  }

  private void refuseToGuess(PlannedTransform transform, ResolvedPlan plan) {
    for (PlannedOutput output : transform.outputs()) {
      if (Explanation.isDistributedUnasked(output, transform, plan)) {
        String message =
            "%s: its readers would each get only some of its rows, and this pipeline keeps a value or a position; add %s, or %s if that is meant"
                .formatted(
                    transform.name(),
                    Explanation.sendToAdd(output, transform, "copy"),
                    Explanation.sendToAdd(output, transform, "distribute"));
        pipeline.problems().add(transform.place(), message);
        return;
      }
    }
  }

  /** An output is planned after its sources, whose globs must leave its files out. */
  private void noteOutputFiles(TransformDefinition definition) {
    try {
      Loaded<Transform<Record>> transform = scope.catalog().transform(definition.options().type());
      if (transform.instance() instanceof FileOutput<Record> output) {
        try (ContextLoader unused = new ContextLoader(transform.classLoader())) {
          Binder silent = definition.binder().reportingTo(new Problems());
          Record settings = silent.settings(definition.with(), transform.settings());
          scope.files().ownOutputs().add(output.outputNames(settings), prefix + definition.name());
        }
      }
    } catch (Invalid | RuntimeException | LinkageError e) {
      // Its own planning meets this again, and reports it.
    }
  }

  private void substitute(TransformDefinition real, Substitute substitute) {
    for (Hop hop : hops.knownOf(real)) {
      String name = real.name() + " (left out " + ordered.size() + ")";
      ordered.add(
          new TransformBuilder(name, real.place(), "test", null)
              .reading(hop)
              .build(Plan.eachBatch(context -> batch -> {})));
    }
    if (substitute instanceof Substitute.Defined other) {
      add(other.source().inPlaceOf(real));
    } else if (substitute instanceof Substitute.Planned other) {
      ordered.add(other.source());
      hops.addSource(real.name(), other.source(), false);
    }
  }

  private void add(TransformDefinition definition) {
    add(definition, definition.from().keySet(), () -> hops.inputsOf(definition));
  }

  private void add(TransformDefinition definition, Set<String> roles, InputFinder inputs) {
    String name = definition.name();
    TransformBuilder builder =
        new TransformBuilder(prefix + name, definition.place(), definition.options());
    TransformPlanning planning = new TransformPlanning(builder, roles, definition.binder(), scope);
    Optional<PlannedTransform> result = plan(planning, definition.with(), definition, inputs);
    Optional<Call> call = planning.part();
    if (call.isPresent()) {
      InlinePipeline part =
          new InlinePipeline(planning, definition, call.get(), result.orElse(null));
      Outcome outcome = part.plan(!wiring.readersOfMain(name).isEmpty());
      ordered.addAll(outcome.plan().transforms());
      complete &= outcome.complete();
      part.exit().ifPresent(exit -> hops.addSource(name, exit, true));
      part.exit().ifPresent(exit -> SendReader.checkOutputs(definition, exit));
    } else if (result.isPresent()) {
      ordered.addAll(scope.boundary().withEnds(result.get()));
      hops.addSource(name, result.get(), planning.followsData());
      SendReader.checkOutputs(definition, result.get());
      recombine(definition, result.get());
    } else {
      complete = false;
      Optional<PlannedTransform> standIn =
          probing || roles.isEmpty() ? planning.standIn() : Optional.empty();
      standIn.ifPresent(expected -> hops.addStandIn(name, expected));
      if (probing) {
        standIn.ifPresent(ordered::add);
      }
    }
  }

  /** Adds what makes one stream of a transform's shares, unless the file has that. */
  private void recombine(TransformDefinition definition, PlannedTransform source) {
    if (!(source.givesShares() && source.plan().work() instanceof Work.InShares shares)
        || isRecombinedInFile(definition.name(), shares.recombiner())) {
      return;
    }
    String name = definition.name() + " (" + shares.recombiner() + ")";
    while (pipeline.names().contains(name)) {
      name += "'";
    }
    Place place = definition.source().placeOf("copies");
    TransformBuilder builder =
        new TransformBuilder(prefix + name, place, shares.recombiner(), source.options().send())
            .standingFor(source.main())
            .addedBecause(
                "%s runs in %s copies, and their rows must become one stream again"
                    .formatted(source.name(), source.copies()));
    InputBuilder input =
        new InputBuilder(
            PlannedInput.MAIN,
            HopResolver.sharesOf(source, builder.name, 0),
            source.main().fields());
    HopResolver.Inputs inputs = new HopResolver.Inputs(Map.of(PlannedInput.MAIN, input), false);
    Binder binder = definition.binder().about(name);
    TransformPlanning planning =
        new TransformPlanning(builder, Set.of(PlannedInput.MAIN), binder, scope);
    Optional<PlannedTransform> recombiner =
        plan(planning, new Node.Mapping(Map.of(), place), definition, () -> Optional.of(inputs));
    complete &= recombiner.isPresent();
    recombiner.ifPresent(ordered::add);
    recombiner.ifPresent(planned -> hops.addRecombiner(definition.name(), planned));
  }

  private boolean isRecombinedInFile(String name, String type) {
    List<TransformDefinition> readers = wiring.readersOfMain(name);
    return readers.size() == 1
        && readers.get(0).options().type().equals(type)
        && readers.get(0).hops().size() == 1;
  }

  /**
   * Has a plugin plan.
   *
   * @param with its settings
   * @param blamed where problems are reported
   */
  private Optional<PlannedTransform> plan(
      TransformPlanning planning, Node with, TransformDefinition blamed, InputFinder finder) {
    Loaded<Transform<Record>> transform;
    try {
      transform = scope.catalog().transform(planning.builder.options.type());
    } catch (Refusal refusal) {
      blamed.report("type", String.valueOf(refusal.getMessage()));
      return Optional.empty();
    }
    try (ContextLoader unused = new ContextLoader(transform.classLoader())) {
      scope
          .positions()
          .note(
              planning.builder.name,
              with,
              transform.settings(),
              planning.binder.parameters(),
              scope.pipeline());
      Record settings = planning.binder.settings(with, transform.settings());
      Optional<HopResolver.Inputs> inputs = finder.find();
      // In a check, even a transform whose rows are not known may name files and parameters.
      if (inputs.isPresent() || scope.precheck() != null) {
        planning.offer(inputs.orElse(null));
        Plan plan = planning.ask(transform.instance(), settings);
        if (!planning.dependencies().includeUnknown()) {
          return Optional.of(planning.finish(plan, settings, transform.classLoader()));
        }
      }
    } catch (TransformPlanning.LeftOut output) {
      return Optional.of(planning.builder.buildPassing());
    } catch (Invalid reported) {
      return Optional.empty();
    } catch (IOException | RuntimeException | Error e) {
      planning.dependencies().report(e, with, blamed.source());
    }
    return Optional.empty();
  }
}
