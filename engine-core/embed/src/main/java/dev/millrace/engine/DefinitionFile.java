package dev.millrace.engine;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Absence;
import dev.millrace.api.Locks;
import dev.millrace.api.Refusal;
import dev.millrace.api.call.Call;
import dev.millrace.api.call.Handover;
import dev.millrace.api.call.RowSet;
import dev.millrace.api.file.Location;
import dev.millrace.api.file.SpillFile;
import dev.millrace.api.foreign.ForeignFile;
import dev.millrace.api.settings.Argument;
import dev.millrace.engine.definition.DefinitionReader;
import dev.millrace.engine.definition.Document;
import dev.millrace.engine.definition.Documents;
import dev.millrace.engine.definition.Environment;
import dev.millrace.engine.definition.PipelineDefinition;
import dev.millrace.engine.definition.Project;
import dev.millrace.engine.definition.WorkflowDefinition;
import dev.millrace.engine.file.CallSite;
import dev.millrace.engine.file.HandedFiles;
import dev.millrace.engine.file.InputLog;
import dev.millrace.engine.file.TemporaryFile;
import dev.millrace.engine.foreign.ForeignSource;
import dev.millrace.engine.foreign.Translated;
import dev.millrace.engine.lock.HeldLocks;
import dev.millrace.engine.lock.WantedLocks;
import dev.millrace.engine.metrics.Dataset;
import dev.millrace.engine.plan.Place;
import dev.millrace.engine.planner.CalledFile;
import dev.millrace.engine.planner.ConnectionScope;
import dev.millrace.engine.planner.Planner;
import dev.millrace.engine.planner.Precheck;
import dev.millrace.engine.planner.SharedRun;
import dev.millrace.engine.plugin.Catalog;
import dev.millrace.engine.position.StagingFiles;
import dev.millrace.engine.settings.Parameters;
import dev.millrace.engine.workflow.CallResult;
import dev.millrace.engine.workflow.CheckedWorkflow;
import dev.millrace.engine.workflow.WorkflowHost;
import dev.millrace.engine.workflow.WorkflowListener;
import dev.millrace.engine.workflow.WorkflowStart;
import dev.millrace.engine.yaml.Problem;
import dev.millrace.engine.yaml.Problems;
import dev.millrace.engine.yaml.RefusedException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One pipeline or workflow file, in its place among the files that name it. */
final class DefinitionFile implements CalledFile, WorkflowHost {
  final Path path;
  final Options options;

  /** The nearest pipeline that names it, directly or through workflows. */
  final @Nullable PipelinePlanning outer;

  final Environment environment;

  /** What is wrong around the outermost file: in its project, or in its caller's options. */
  final List<Problem> outerProblems;

  /** What the check of the outermost workflow has learnt. */
  final AtomicReference<@Nullable StagingFiles> staging;

  private final Catalog catalog;
  private final Documents documents;
  private final @Nullable Document document;
  private final @Nullable ForeignSource foreign;
  private final Nesting nesting;
  private final InputLog inputs;
  private final ConcurrentMap<Class<?>, Object> shared;
  private final AtomicReference<String> runId;
  private final AtomicReference<@Nullable HandedFiles> handed;

  DefinitionFile(Catalog catalog, Options options, Path file) {
    this(catalog, options, file, null, null);
  }

  private DefinitionFile(
      Catalog catalog,
      Options options,
      Path file,
      @Nullable DefinitionFile caller,
      @Nullable PipelinePlanning outer) {
    this.outer = outer;
    this.catalog = catalog;
    this.options = options;
    documents = caller == null ? new Documents() : caller.documents;
    inputs = caller == null ? new InputLog() : caller.inputs;
    shared = caller == null ? new ConcurrentHashMap<>() : caller.shared;
    runId = caller == null ? new AtomicReference<>(options.nextRunId()) : caller.runId;
    staging = caller == null ? new AtomicReference<>() : caller.staging;
    handed = caller == null ? new AtomicReference<>() : caller.handed;
    path = file;
    List<Problem> found = new ArrayList<>(caller == null ? options.refusals : List.of());
    Environment entered;
    try {
      entered = caller == null ? options.enter(file) : caller.environment;
    } catch (RefusedException e) {
      found.addAll(e.problems());
      entered = Environment.unusable(options.parameters, options.secrets);
    }
    environment = entered;
    outerProblems = found;
    if (Project.isProjectFile(file)) {
      throw new RefusedException(
          new Place(name(), 0),
          "this is a project's file; name one of its pipelines or workflows, or start its schedules with millrace serve");
    }
    String draft = caller == null ? options.draft : null;
    foreign =
        draft == null && ForeignSource.isClaimed(file, catalog)
            ? ForeignSource.read(file, catalog)
            : null;
    document = foreign == null ? documents.read(file, draft) : null;
    nesting = new Nesting(file, caller == null ? null : caller.nesting);
    if (caller == null && options.gate != null) {
      environment.guardServers(options.gate);
      if (document != null && !document.isWorkflow()) {
        options.gate.readFiles();
      }
    }
    // A workflow goes on, so that its handlers can tell somebody.
    if (!found.isEmpty() && !options.surveying && (document == null || !document.isWorkflow())) {
      throw new RefusedException(found);
    }
  }

  private DefinitionFile(DefinitionFile original, ForeignFile edited) {
    path = original.path;
    options = original.options;
    outer = original.outer;
    environment = original.environment;
    outerProblems = original.outerProblems;
    staging = original.staging;
    catalog = original.catalog;
    documents = original.documents;
    document = null;
    foreign = new ForeignSource(path, edited, catalog);
    nesting = original.nesting;
    inputs = original.inputs;
    shared = original.shared;
    runId = original.runId;
    handed = original.handed;
  }

  @Override
  public Optional<ForeignFile> foreignFile() {
    return Optional.ofNullable(foreign).map(ForeignSource::file);
  }

  @Override
  public Call callEdited(ForeignFile edited, Map<String, Argument> arguments, RowSet rows) {
    // Another engine would read the file anew.
    return new Call(new DefinitionFile(this, edited), arguments, rows, Options.LOCAL);
  }

  @Override
  public String name() {
    return path.toString();
  }

  @Override
  public boolean isWorkflow() {
    return foreign != null ? foreign.isWorkflow() : requireNonNull(document).isWorkflow();
  }

  @Override
  public Set<String> parameters() {
    return foreign != null ? foreign.parameters() : requireNonNull(document).parameters();
  }

  @Override
  public Catalog catalog() {
    return catalog;
  }

  @Override
  public SpillFile spillFile() throws IOException {
    return new TemporaryFile(options.temporaryFolder);
  }

  @Override
  public InputLog inputs() {
    return inputs;
  }

  @Override
  public HandedFiles handed() {
    if (handed.get() == null) {
      handed.compareAndSet(null, new HandedFiles());
    }
    return requireNonNull(handed.get());
  }

  @Override
  public ConcurrentMap<Class<?>, Object> shared() {
    return shared;
  }

  /** Returns an empty set of locks, within those of the pipeline that names it. */
  HeldLocks newLocks() {
    return new HeldLocks(
        options.lockWait, options.onWait, outer == null ? null : outer.locks.held());
  }

  @Override
  public Closeable hold(Consumer<Locks> declaration) {
    HeldLocks held = newLocks();
    try {
      WantedLocks wanted = new WantedLocks(held);
      declaration.accept(wanted);
      wanted.acquire(() -> false);
      return held::close;
    } catch (RuntimeException | Error e) {
      held.close();
      throw e;
    }
  }

  @Override
  public void used(Dataset dataset) {
    options.onActionData.accept(dataset);
  }

  @Override
  public String runId() {
    return requireNonNull(runId.get());
  }

  /** Notes that a run of it starts. That of the outermost file gives all its files their id. */
  void startRun() {
    if (nesting.isOutermost()) {
      runId.set(options.nextRunId());
    }
  }

  @Override
  public Children children() {
    return this;
  }

  @Override
  public CalledFile open(Location location, Problems problems) {
    return open(location, problems, outer);
  }

  CalledFile open(Location location, Problems problems, @Nullable PipelinePlanning namer) {
    Path file = location.path();
    if (!Files.isRegularFile(file)) {
      String message = "there is no file " + file;
      // In another tool's workflow, that may be meant to fail only its action.
      throw foreign != null && isWorkflow()
          ? new Absence(location.text(), message)
          : new Refusal(location.text(), message);
    }
    nesting.checkCall(location);
    try {
      return new DefinitionFile(catalog, options, file, this, namer);
    } catch (RefusedException e) {
      problems.addAll(e.problems());
      throw new Refusal(location.text(), file + " cannot be read");
    }
  }

  void checkFits(Map<String, Argument> arguments) {
    if (document == null) {
      return;
    }
    for (Map.Entry<String, Argument> argument : arguments.entrySet()) {
      String name = argument.getKey();
      if (!parameters().contains(name)
          && !argument.getValue().inherited()
          && !DefinitionReader.usedByConnections(document, arguments, environment).contains(name)) {
        throw new Refusal(
            name,
            "%s has no parameter \"%s\"; %s"
                .formatted(name(), name, Refusal.suggest(name, parameters())));
      }
    }
    for (String name : document.requiredParameters()) {
      if (!arguments.containsKey(name) && !environment.defines(name)) {
        throw new Refusal(
            name() + " requires the parameter " + name + "; give it under parameters");
      }
    }
  }

  @Override
  public PipelineDefinition define(
      Map<String, Argument> arguments, @Nullable RowSet rows, Problems problems) {
    if (isWorkflow()) {
      throw new Refusal(name() + " is a workflow, and only a pipeline can run here");
    } else if (!nesting.isOutermost()) {
      checkFits(arguments);
    }
    Text text = text(arguments, rows);
    PipelineDefinition definition =
        DefinitionReader.read(
            text.document(), text.arguments(), !options.rehearsing, environment, problems);
    noteValues(definition.parameters());
    return definition;
  }

  private void noteValues(Parameters parameters) {
    if (nesting.isOutermost()) {
      options.parameterValues = parameters.values();
    }
  }

  /** Learns the values of a pipeline's parameters, where another engine reports its problems. */
  void readParameters() {
    if (document != null) {
      define(options.parameters, null, new Problems()).connections().noteSecrets();
    }
  }

  ConnectionScope connections(Problems problems) {
    if (document == null) {
      throw new RefusedException(new Place(name(), 0), "this file has its own tool's connections");
    } else if (!outerProblems.isEmpty()) {
      throw new RefusedException(outerProblems);
    }
    return new ConnectionScope(
        catalog, DefinitionReader.connections(document, options.parameters, environment, problems));
  }

  /** A file's tree, with the arguments as it takes them. */
  private record Text(Document document, Map<String, Argument> arguments) {}

  private Text text(Map<String, Argument> arguments, @Nullable RowSet rows) {
    if (document != null) {
      return new Text(document, arguments);
    }
    Map<String, Argument> all = translation().complete(arguments);
    Translated translated = translation().translate(all, rows, null);
    return new Text(translated.document(), translated.passOn(all));
  }

  /** Only for another tool's file. */
  ForeignTranslation translation() {
    return new ForeignTranslation(this, requireNonNull(foreign));
  }

  @Override
  public Handover check(Call call, Precheck precheck, Problems problems) {
    checkFits(call.arguments());
    options.leavesThisEngine |= !options.isLocal(call.engine());
    if (foreign != null && precheck.tracer() == null) {
      // Its translation depends on the data, so a missing field fails only its own run.
      precheck.changes().addAnything();
      precheck.changes().addWriter();
      options.secrets.addUnreadFile();
      return translation().precheck(call.arguments(), problems);
    } else if (isWorkflow()) {
      return workflow(call.arguments(), call.rows(), WorkflowStart.FIRST, precheck, problems)
          .outline();
    }
    if (!options.isLocal(call.engine())) {
      // Its data may be where only the other engine can look.
      precheck.changes().addAnything();
    }
    PipelinePlanning planning = PipelinePlanning.checking(this, call.rows());
    planning.files.reportTo(inputs.ofCheck(name(), call.arguments()));
    Planner.Outcome outcome =
        planning.foresee(define(call.arguments(), call.rows(), problems), precheck);
    options.offered(call.engine()).ifPresent(other -> other.check(outcome.plan(), problems));
    return planning.boundary.outline();
  }

  @Override
  public CallResult run(
      Call call,
      WorkflowStart start,
      WorkflowListener listener,
      CallSite caller,
      Runnable starting) {
    return new IndependentCall(call, listener, caller, starting).run(start, new SharedRun());
  }

  @Override
  public void changedData() {
    handed().noteWork();
  }

  CheckedWorkflow workflow(
      Map<String, Argument> arguments,
      @Nullable RowSet rows,
      WorkflowStart start,
      Precheck precheck,
      Problems problems) {
    if (foreign != null) {
      // A fault in the data fails only its action, as it would in the other tool.
      precheck.changes().addAnything();
    }
    if (nesting.isOutermost()) {
      staging.set(precheck.changes().followFiles());
    }
    Text text = text(arguments, null);
    WorkflowDefinition definition =
        WorkflowDefinition.read(text.document(), text.arguments(), environment, problems);
    noteValues(definition.parameters());
    CheckedWorkflow checked =
        new CheckedWorkflow(
            definition,
            this,
            rows,
            start,
            foreign == null ? precheck : precheck.atLeast(Precheck.Tolerance.ALL),
            problems);
    // Only now are the connections of the files that it runs known.
    environment.checkGiven(text.document(), definition.parameters(), problems);
    return checked;
  }

  /** Checks it as a workflow, or throws RefusedException. */
  Workflow workflow(Map<String, Argument> arguments, @Nullable RowSet rows, WorkflowStart start) {
    Problems problems = new Problems();
    Precheck precheck = Precheck.of(Precheck.Tolerance.NONE);
    CheckedWorkflow checked = workflow(arguments, rows, start, precheck, problems);
    Workflow workflow = new Workflow(checked, precheck.deferred().all(), this);
    List<Problem> all = outerProblems.isEmpty() ? problems.all() : outerProblems;
    if (all.isEmpty()) {
      return workflow;
    }
    List<Problem> shown = options.secrets.withoutNamed(all);
    throw checked.hasHandlers()
        ? new RefusedWorkflow(shown, workflow)
        : new RefusedException(shown);
  }
}
