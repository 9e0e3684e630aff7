package dev.millrace.engine.planner;

import dev.millrace.api.Plan;
import dev.millrace.api.Refusal;
import dev.millrace.api.Transform;
import dev.millrace.api.data.Field;
import dev.millrace.api.run.ContextLoader;
import dev.millrace.api.run.Failure;
import dev.millrace.engine.file.DataFiles;
import dev.millrace.engine.lock.WantedLocks;
import dev.millrace.engine.plan.Basis;
import dev.millrace.engine.plan.Hop;
import dev.millrace.engine.plan.Place;
import dev.millrace.engine.plan.PlannedOutput;
import dev.millrace.engine.plan.PlannedTransform;
import dev.millrace.engine.plan.Send;
import dev.millrace.engine.plan.SendRule;
import dev.millrace.engine.plan.TransformOptions;
import dev.millrace.engine.plugin.Catalog;
import dev.millrace.engine.plugin.Loaded;
import dev.millrace.engine.position.Positions;
import dev.millrace.engine.settings.Binder;
import dev.millrace.engine.settings.Secrets;
import dev.millrace.engine.yaml.Problems;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Makes the plan of one task in a cluster: some transforms from their blueprints, between ends that
 * stand for the rest of the pipeline. Every reader of an output gets all its rows.
 */
public final class Replanner {
  private static final TransformOptions END = TransformOptions.plain("hop", SendRule.of(Send.COPY));

  private final PipelineScope scope;
  private final List<PlannedTransform> transforms = new ArrayList<>();
  private final Set<PlannedOutput> entries = new HashSet<>();

  public Replanner(Catalog catalog, DataFiles files) {
    CalledFile.Children none =
        (file, problems) -> {
          throw new Refusal("a task in a cluster cannot read a pipeline");
        };
    SharedRun run = new SharedRun();
    scope =
        new PipelineScope(
            null,
            catalog,
            files,
            none,
            new CallBoundary(null, null),
            run,
            WantedLocks.none(),
            new UsedDatabases(),
            new Positions(run, null),
            new HashMap<>(),
            null,
            null,
            false);
  }

  /** Returns what has been added, in order. */
  public List<PlannedTransform> transforms() {
    return List.copyOf(transforms);
  }

  /** Adds a source of the engine's own, whose rows keep any positions that they have. */
  public PlannedOutput addEntry(String name, List<Field> fields, Plan plan) {
    PlannedOutput output = add(builder(name, END).giving(fields).build(plan)).main();
    entries.add(output);
    return output;
  }

  /** Adds a reader of the engine's own. */
  public void addExit(PlannedOutput from, boolean keepsPositions, Plan plan) {
    Hop hop = new Hop(from, from.reference(), 0, Hop.WHOLE, keepsPositions);
    add(builder(hop.reader(), END).reading(hop).build(plan));
  }

  /**
   * Adds a transform.
   *
   * @param sources what each of its inputs reads
   * @param change makes the task's plan from the plugin's
   */
  public PlannedTransform add(
      Blueprint blueprint, List<PlannedOutput> sources, UnaryOperator<Plan> change)
      throws IOException {
    TransformBuilder builder = builder(blueprint.name(), blueprint.options());
    Map<String, InputBuilder> inputs = inputs(blueprint, sources);
    Basis basis = blueprint.basis();
    if (basis == null) {
      return add(builder.offer(inputs).buildPassing());
    }
    Binder binder = Binder.forFolder(basis.folder(), new Secrets(), new Problems());
    basis.parameters().forEach(binder.parameters()::set);
    PipelineScope own = scope.forPart(null, scope.children(), new CallBoundary(null, null), null);
    TransformPlanning planning = new TransformPlanning(builder, inputs.keySet(), binder, own);
    planning.offer(new HopResolver.Inputs(inputs, false));
    planning.repeat(basis, blueprint.outputs().get(0));
    Loaded<Transform<Record>> loaded = scope.catalog().transform(blueprint.options().type());
    try (ContextLoader unused = new ContextLoader(loaded.classLoader())) {
      Plan plan = change.apply(loaded.instance().plan(basis.settings(), planning));
      PlannedTransform planned = planning.finish(plan, basis.settings(), loaded.classLoader());
      if (!Blueprint.fieldsOf(planned).equals(blueprint.outputs())) {
        throw new Failure("its fields have changed since the run began");
      }
      return add(planned);
    }
  }

  private PlannedTransform add(PlannedTransform transform) {
    transforms.add(transform);
    return transform;
  }

  private static TransformBuilder builder(String name, TransformOptions options) {
    return new TransformBuilder(name, new Place(name, 0), options);
  }

  private Hop hop(PlannedOutput source, Blueprint reader) {
    return new Hop(source, reader.name(), 0, Hop.WHOLE, entries.contains(source));
  }

  private Map<String, InputBuilder> inputs(Blueprint blueprint, List<PlannedOutput> sources) {
    Map<String, InputBuilder> inputs = new LinkedHashMap<>();
    for (int i = 0; i < sources.size(); i++) {
      PlannedOutput source = sources.get(i);
      inputs
          .computeIfAbsent(
              blueprint.roles().get(i),
              role -> new InputBuilder(role, new ArrayList<>(), source.fields()))
          .hops()
          .add(hop(source, blueprint));
    }
    return inputs;
  }
}
