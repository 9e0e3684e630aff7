package dev.millrace.engine;

import dev.millrace.api.Refusal;
import dev.millrace.api.call.Call;
import dev.millrace.api.call.RowSet;
import dev.millrace.api.settings.Argument;
import dev.millrace.engine.definition.Document;
import dev.millrace.engine.definition.PipelineDefinition;
import dev.millrace.engine.definition.StateFile;
import dev.millrace.engine.file.BranchThreads;
import dev.millrace.engine.file.DataFiles;
import dev.millrace.engine.file.TemporaryFile;
import dev.millrace.engine.flow.Limits;
import dev.millrace.engine.lock.HeldLocks;
import dev.millrace.engine.lock.WantedLocks;
import dev.millrace.engine.metrics.Dataset;
import dev.millrace.engine.metrics.KeptValue;
import dev.millrace.engine.metrics.Report;
import dev.millrace.engine.optimiser.Optimiser;
import dev.millrace.engine.plan.ResolvedPlan;
import dev.millrace.engine.planner.CallBoundary;
import dev.millrace.engine.planner.ExpectedChanges;
import dev.millrace.engine.planner.Explanation;
import dev.millrace.engine.planner.KeptValues;
import dev.millrace.engine.planner.LineageTracer;
import dev.millrace.engine.planner.PipelineScope;
import dev.millrace.engine.planner.PipelineStorage;
import dev.millrace.engine.planner.Planner;
import dev.millrace.engine.planner.Precheck;
import dev.millrace.engine.planner.Preview;
import dev.millrace.engine.planner.SharedRun;
import dev.millrace.engine.planner.UsedDatabases;
import dev.millrace.engine.position.LoadMarker;
import dev.millrace.engine.position.Positions;
import dev.millrace.engine.position.StagingFiles;
import dev.millrace.engine.run.ParentRun;
import dev.millrace.engine.run.RunSetup;
import dev.millrace.engine.settings.Secrets;
import dev.millrace.engine.yaml.Problems;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One planning of a pipeline, with the files that it has opened and what it hands on. */
final class PipelinePlanning {
  private static final int DRY_BATCH_ROWS = 1024;

  final Options options;
  final DataFiles files;
  final CallBoundary boundary;
  final WantedLocks locks;
  final Positions positions;

  private final DefinitionFile source;
  final SharedRun run;

  /** Null unless it will run for a caller, which wants the rows that it hands on. */
  private final @Nullable Call call;

  /** The run that it is inside, if any. */
  private final @Nullable ParentRun parent;

  /** As it was last planned. */
  @Nullable Document document;

  private UsedDatabases databases = new UsedDatabases();
  private @Nullable StateFile state;
  private @Nullable LoadMarker marker;
  private List<String> notices = List.of();

  /** Starts on a pipeline that nothing calls. */
  static PipelinePlanning outermost(DefinitionFile file, DataFiles files) {
    return new PipelinePlanning(file, null, null, new SharedRun(), null, files);
  }

  /** Starts on one that will not run, with the rows that a caller would give. */
  static PipelinePlanning checking(DefinitionFile file, @Nullable RowSet given) {
    return new PipelinePlanning(
        file, null, given, new SharedRun(), null, file.options.localFiles());
  }

  /** Starts on one that runs for a caller. */
  static PipelinePlanning called(Call call, SharedRun run, @Nullable ParentRun parent) {
    DefinitionFile file = (DefinitionFile) call.callee();
    PipelinePlanning planning =
        new PipelinePlanning(file, call, call.rows(), run, parent, file.options.localFiles());
    planning.files.reportTo(file.inputs().ofRun(file.name(), call.arguments()));
    return planning;
  }

  private PipelinePlanning(
      DefinitionFile source,
      @Nullable Call call,
      @Nullable RowSet given,
      SharedRun run,
      @Nullable ParentRun parent,
      DataFiles files) {
    this.source = source;
    this.call = call;
    this.run = run;
    this.parent = parent;
    this.files = files;
    options = source.options;
    PipelinePlanning outer = source.outer;
    locks = new WantedLocks(run.shared(HeldLocks.class, HeldLocks.class, source::newLocks));
    positions = new Positions(run, parent == null || outer == null ? null : outer.positions);
    options.reserved.forEach(files::reserve);
    boundary =
        new CallBoundary(
            given, call != null ? () -> new TemporaryFile(options.temporaryFolder) : null);
  }

  Planner planner(
      PipelineDefinition definition, @Nullable Precheck precheck, @Nullable String copies) {
    document = definition.document();
    notices = document.notices();
    LineageTracer tracer = precheck == null ? null : precheck.tracer();
    PipelineScope scope =
        new PipelineScope(
            definition,
            tracer == null ? source.catalog() : tracer.watching(source.catalog()),
            files,
            (file, problems) -> source.open(file, problems, this),
            boundary,
            run,
            locks,
            databases,
            positions,
            new HashMap<>(),
            precheck,
            copies,
            options.rehearsing);
    return new Planner(scope);
  }

  private Planner.Outcome plan(
      PipelineDefinition definition, @Nullable Precheck precheck, @Nullable String copies) {
    if (!options.rehearsing) {
      positions.belongTo(definition, source.environment);
    }
    Planner.Outcome outcome = planner(definition, precheck, copies).plan();
    if (!options.rehearsing) {
      positions.wire(outcome.plan(), definition, source.environment, locks);
    }
    RowSet given = boundary.given();
    if (outcome.complete() && given != null && !given.isOptional() && !boundary.isEntered()) {
      throw new Refusal(source.name() + " takes no rows from its caller; it needs a rows-input");
    }
    return outcome;
  }

  /** Plans as much as can be planned ahead of time, and notes what the run may change. */
  Planner.Outcome foresee(PipelineDefinition definition, Precheck precheck) {
    PipelinePlanning outer = source.outer;
    if (outer != null) {
      databases = outer.databases.ofChild(String.valueOf(Path.of(source.name()).getFileName()));
    }
    definition.connections().noteSecrets();
    try (files) {
      LineageTracer tracer = precheck.tracer();
      // With one copy of each, the planner adds nothing between the file's own transforms.
      Planner.Outcome outcome =
          tracer == null
              ? plan(definition, precheck, options.copies)
              : tracer.pipeline(definition, boundary, () -> plan(definition, precheck, "1"));
      precheck.changes().add(outcome.plan());
      precheck.changes().tables().addAll(positions.expectedStores());
      if (!outcome.complete() || writes(outcome.plan())) {
        precheck.changes().addWriter();
      }
      if (outer == null
          && definition.parameters().values().values().stream().allMatch(Argument::known)) {
        for (String position : positions.handedOn()) {
          precheck.changes().listings().add(new ExpectedChanges.Listing(source.name(), position));
        }
      }
      StagingFiles staging = precheck.changes().staging();
      if (staging != null) {
        staging.checked(source.path, positions, definition.problems());
      }
      if (!outcome.complete()) {
        precheck.changes().addAnything();
      }
      return outcome;
    }
  }

  /** Handing on rows does not count, since it leaves nothing. */
  boolean writes(ResolvedPlan plan) {
    return plan.transforms().stream()
        .anyMatch(each -> each.runsToItsEnd() && !boundary.isLeftBy(each));
  }

  /** Plans it, or throws RefusedException. Only rows that are not known can leave it incomplete. */
  Planner.Outcome check(@Nullable String copies) {
    positions.expectRun();
    return checked(copies);
  }

  private Planner.Outcome checked(@Nullable String copies) {
    Map<String, Argument> arguments = call == null ? options.parameters : call.arguments();
    try {
      Problems problems = new Problems();
      PipelineDefinition definition = source.define(arguments, boundary.given(), problems);
      Planner.Outcome outcome = plan(definition, null, copies);
      StagingFiles staging = source.staging.get();
      if (staging != null && !positions.isEmpty()) {
        staging.checkRun(source.path, positions, problems);
      }
      state = definition.state();
      if (state != null) {
        notices = new ArrayList<>(notices);
        notices.addAll(
            new StateCheck(source, boundary, databases).check(state, arguments.keySet(), problems));
      }
      problems.refuseIfAny();
      return outcome;
    } catch (RuntimeException e) {
      files.close();
      throw e;
    }
  }

  /** Plans all of it, or throws RefusedException. */
  ResolvedPlan plan(@Nullable String copies) {
    Planner.Outcome outcome = checked(copies);
    if (!outcome.complete()) {
      files.close();
      throw new IllegalArgumentException(source.name() + " was given something that is not known");
    }
    return outcome.plan();
  }

  /** Plans what can be planned, which must include an output. */
  ResolvedPlan planUpTo(String output, String copies) {
    Problems problems = new Problems();
    ResolvedPlan plan =
        plan(source.define(options.parameters, null, problems), null, copies).plan();
    if (!Preview.canRun(plan, output)) {
      problems.refuseIfAny();
    }
    return plan;
  }

  /** Plans a run that is not dry, or throws RefusedException. */
  Pipeline pipeline() {
    positions.expectRun();
    if (!options.planOnly) {
      files.expectRun();
    }
    if (call != null && BranchThreads.isInBranch()) {
      // Another branch that appends to one of them would fail at its commit.
      locks.holdAllWritten();
    }
    ResolvedPlan plan = plan(options.copies);
    if (call != null
        && parent == null
        && !positions.isEmpty()
        && !run.hasChildren()
        && plan.transforms().stream().anyMatch(boundary::isLeftBy)) {
      files.inputs().leavesFilesTo(source.handed().listingBy(call));
    }
    return new Pipeline(
        this,
        options.optimises ? Optimiser.optimise(plan, memory(), options.largeBytes) : plan,
        false);
  }

  /**
   * Returns a new plan if another run has changed the state, or the inputs may have during a wait.
   */
  Optional<Pipeline> planAgainIfStale() {
    boundary.kept().ifPresent(KeptValues::checkSettled);
    if (!positions.wereMisjudged()
        && (state == null || state.reread().equals(state))
        && (!locks.hasWaited() || files.readsStream())) {
      return Optional.empty();
    }
    files.close();
    PipelinePlanning again =
        new PipelinePlanning(
            source, call, boundary.given(), run.joined(), parent, options.localFiles());
    again.files.reportTo(files.inputs());
    again.positions.learnFrom(positions);
    return Optional.of(again.pipeline());
  }

  /** Plans an outermost pipeline for another run, from its data and its state as they are now. */
  Pipeline again() {
    return outermost(source, options.localFiles()).pipeline();
  }

  private long memory() {
    if (parent != null) {
      return parent.memory();
    }
    return call == null ? options.memory : BranchThreads.shareOf(options.memory);
  }

  RunSetup setup(ResolvedPlan plan, boolean dry) {
    // Small batches keep a preview from going far ahead.
    int batchRows = dry ? Math.min(options.batchRows, DRY_BATCH_ROWS) : options.batchRows;
    Limits limits = Limits.of(plan, memory(), batchRows, options.batchBytes, options.queueBatches);
    if (call != null && parent == null && !dry && !source.handed().isEmpty()) {
      marker = new LoadMarker(source.handed(), call, positions, () -> readsData(plan));
    }
    return new RunSetup(
        dry ? RunSetup.Mode.DRY : RunSetup.Mode.WHOLE,
        limits,
        new PipelineStorage(
            files, locks, positions, marker, parent == null, options.temporaryFolder),
        calling -> new ChildCalls(run, boundary, calling),
        parent,
        null);
  }

  private boolean readsData(ResolvedPlan plan) {
    return run.hasChildren()
        || plan.transforms().stream()
            .anyMatch(
                each ->
                    !files.foundBy(each.name()).isEmpty()
                        || each.effects().datasets().stream()
                            .anyMatch(data -> data.direction() == Dataset.Direction.READ));
  }

  /** See {@link LoadMarker#isDone}. */
  boolean isDoneAlready() {
    return marker != null && marker.isDone();
  }

  /** Returns the id for a run. That of the outermost pipeline is the one that its caller gave. */
  String nextRunId() {
    if (call != null) {
      return Report.newId();
    }
    synchronized (source) {
      source.startRun();
      return source.runId();
    }
  }

  /** Adds the kept values to the report of a run that has ended, and takes out its secrets. */
  Report completed(Report report) {
    KeptLog log = run.shared(KeptLog.class, KeptLog.class, KeptLog::new);
    if (state != null) {
      KeptValues kept = boundary.kept().orElse(null);
      log.add(state, source.parameters(), kept, parent == null || report.succeeded());
    }
    positions.end(report.succeeded());
    if (parent != null) {
      return report;
    }
    Secrets secrets = options.secrets;
    List<Dataset> datasets = new ArrayList<>();
    for (Dataset each : report.datasets()) {
      datasets.add(secrets.withMaskedNames(each));
    }
    List<KeptValue> kept = new ArrayList<>(log.values(secrets));
    kept.addAll(positions.records());
    return report.withData(List.copyOf(datasets), List.copyOf(kept), report.rejects());
  }

  @Nullable StateFile state() {
    return state;
  }

  Set<String> parameters() {
    return source.parameters();
  }

  /** Returns whether its run commits by itself, and not as a part of another. */
  boolean commitsAlone() {
    return parent == null && !options.rehearsing;
  }

  /** Returns what the user should be told about its plan. */
  List<String> notices(ResolvedPlan plan) {
    return Stream.of(
            notices, positions.notices(), files.ownOutputs().notices(), Explanation.notices(plan))
        .flatMap(List::stream)
        .toList();
  }
}
