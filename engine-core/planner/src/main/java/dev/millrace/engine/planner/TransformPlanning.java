package dev.millrace.engine.planner;

import dev.millrace.api.DataName;
import dev.millrace.api.Input;
import dev.millrace.api.Locks;
import dev.millrace.api.Output;
import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Refusal;
import dev.millrace.api.Transform;
import dev.millrace.api.Work;
import dev.millrace.api.call.Call;
import dev.millrace.api.call.Caller;
import dev.millrace.api.call.Handover;
import dev.millrace.api.data.Field;
import dev.millrace.api.file.Http;
import dev.millrace.api.file.IncrementalFiles;
import dev.millrace.api.file.InputFile;
import dev.millrace.api.file.InputFiles;
import dev.millrace.api.file.ListingFilter;
import dev.millrace.api.file.Listings;
import dev.millrace.api.file.Location;
import dev.millrace.api.file.OutputFile;
import dev.millrace.api.file.OutputFolder;
import dev.millrace.api.file.SpillFile;
import dev.millrace.api.file.Storage;
import dev.millrace.api.incremental.Cursor;
import dev.millrace.api.incremental.Incremental;
import dev.millrace.api.incremental.PositionKeeper;
import dev.millrace.api.incremental.PositionStore;
import dev.millrace.api.lineage.LineageNotes;
import dev.millrace.api.run.RunScope;
import dev.millrace.api.settings.Argument;
import dev.millrace.engine.cursor.FieldCursor;
import dev.millrace.engine.definition.Connections;
import dev.millrace.engine.metrics.Dataset;
import dev.millrace.engine.plan.Basis;
import dev.millrace.engine.plan.Copies;
import dev.millrace.engine.plan.PlannedInput;
import dev.millrace.engine.plan.PlannedOutput;
import dev.millrace.engine.plan.PlannedTransform;
import dev.millrace.engine.plan.Send;
import dev.millrace.engine.plan.SendRule;
import dev.millrace.engine.settings.Binder;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one plugin sees while it plans a transform. */
final class TransformPlanning extends PlanningScope implements Planning {
  /** Ends the planning of an output that a test does without. */
  static final class LeftOut extends RuntimeException {}

  final TransformBuilder builder;
  final PipelineScope scope;
  private final TransformFiles files;
  private final Set<String> roles;
  private final Set<String> effectsOfChildren = new LinkedHashSet<>();
  private boolean childrenHaveOwnTransactions;
  private boolean inputsKnown;
  private @Nullable List<Field> expected;
  private @Nullable Call part;
  private @Nullable List<Field> settled;

  /**
   * Starts one, before its settings are bound.
   *
   * @param roles the inputs that its file names
   */
  TransformPlanning(
      TransformBuilder builder, Set<String> roles, Binder binder, PipelineScope scope) {
    super(scope.catalog(), scope.children(), () -> connectionsOf(scope), scope.precheck(), binder);
    this.builder = builder;
    this.roles = roles;
    this.scope = scope;
    files = new TransformFiles(this, builder, scope);
  }

  private static Connections connectionsOf(PipelineScope scope) {
    if (scope.pipeline() == null) {
      throw new Refusal("a task in a cluster has only the connections that planning has looked up");
    }
    return scope.pipeline().connections();
  }

  /** Gives it its inputs, or null if they are not known. */
  void offer(HopResolver.@Nullable Inputs inputs) {
    inputsKnown = inputs != null;
    if (inputs == null) {
      dependencies().noteUnknown();
    } else if (inputs.followData()) {
      dependencies().noteData();
    }
    builder.offer(inputs == null ? Map.of() : inputs.byName());
  }

  @Override
  public boolean hasInput() {
    return roles.contains(PlannedInput.MAIN);
  }

  @Override
  public Input input() {
    return input(PlannedInput.MAIN);
  }

  @Override
  public Input input(String name) {
    checkKnown(name);
    return builder.input(name);
  }

  @Override
  public List<Input> hops() {
    checkKnown(PlannedInput.MAIN);
    return builder.hops();
  }

  private void checkKnown(String role) {
    if (!inputsKnown && !builder.isOffered(role)) {
      throw dependencies().notKnownYet();
    }
  }

  @Override
  public Output output() {
    return output(PlannedOutput.MAIN);
  }

  @Override
  public Output output(String name) {
    return builder.output(name);
  }

  @Override
  public List<String> partitionBy() {
    return builder.options.partitionBy();
  }

  @Override
  public <T> T shared(Object key, Class<T> type, Supplier<? extends T> maker) {
    return type.cast(scope.shared().computeIfAbsent(key, absent -> maker.get()));
  }

  @Override
  public RunScope runScope() {
    return scope.run();
  }

  @Override
  public void expect(List<Field> fields) {
    expected = List.copyOf(fields);
    scope.files().fieldsAreGiven(builder.name);
  }

  boolean expectsFields() {
    return expected != null;
  }

  /** Makes this a second planning, with what the first one found. */
  void repeat(Basis basis, List<Field> fields) {
    connectionsUsed.putAll(basis.connections());
    settled = fields;
  }

  @Override
  public Optional<List<Field>> settledFields() {
    return Optional.ofNullable(settled);
  }

  @Override
  public void willOnlyWrite() {
    expected = input().fields();
    if (scope.leavesOutOutputs()) {
      throw new LeftOut();
    }
  }

  @Override
  public Caller caller() {
    return scope.boundary().callerOf(this);
  }

  /** Returns the pipeline that it has asked to be, if any. */
  Optional<Call> part() {
    return Optional.ofNullable(part);
  }

  /** Has the plugin plan. Of an inline pipeline, this is only the way in. */
  Plan ask(Transform<Record> transform, Record settings) throws IOException {
    Plan plan = transform.plan(settings, this);
    part = plan.work() instanceof Work.Inline inline ? inline.call() : null;
    return part == null ? plan : builder.passing();
  }

  @Override
  public Handover check(Call call) {
    if (call.callee().isWorkflow()) {
      throw new Refusal(
          call.callee().name() + " is a workflow, and a transform can run only a pipeline");
    }
    scope.run().addChild();
    scope.positions().noteCaller(builder.name);
    Precheck outer = scope.precheck();
    // The run may give it no row, or make what it reads.
    Precheck terms =
        (outer == null ? Precheck.of(Precheck.Tolerance.NONE) : outer)
            .atLeast(Precheck.Tolerance.ABSENCE);
    int known = terms.changes().sideEffects().size();
    int knownTransactions = terms.changes().ownTransactions();
    Handover outline = check(call, terms);
    // Another tool's file is planned only when it runs, so it has declared nothing yet.
    childrenHaveOwnTransactions |=
        terms.changes().ownTransactions() > knownTransactions
            || call.callee().foreignFile().isPresent();
    terms.changes().sideEffects().stream()
        .skip(known)
        .forEach(
            effect -> effectsOfChildren.add("runs " + call.callee().name() + ", where " + effect));
    return outline;
  }

  @Override
  protected Storage storageOfScheme(Location location) {
    return scope.files().storageOf(location, this);
  }

  @Override
  public void fetching() {
    dependencies().fetching();
  }

  @Override
  public List<InputFile> reads(Location location, Http http) {
    return files.reads(location, http);
  }

  @Override
  public InputFiles reads(Location location, Http http, @Nullable IncrementalFiles incremental)
      throws IOException {
    return files.reads(location, http, incremental);
  }

  @Override
  public List<InputFile> readsPacked(Location location, Http http) {
    return files.readsPacked(location, http);
  }

  @Override
  public Listings lists(List<Location> places) {
    return files.lists(places);
  }

  @Override
  public ListingFilter listsNew(Location place, IncrementalFiles incremental) {
    return files.listsNew(place, incremental);
  }

  @Override
  LineageNotes ownNotes() {
    return scope.positions().isEmpty() ? readings : scope.positions().notesOf(builder.name);
  }

  @Override
  public Locks locks() {
    return scope.locks();
  }

  @Override
  public void usesDatabase(String address) {
    if (!address.contains(Argument.UNKNOWN.text())) {
      scope.databases().add(builder.name, address);
    }
  }

  @Override
  public PositionKeeper keepsPosition(String source, @Nullable Field cursor) {
    return scope.positions().declare(builder.name, source, cursor);
  }

  @Override
  public Cursor cursor(
      Incremental settings, List<Field> fields, List<String> primaryKey, PositionKeeper keeper) {
    return new FieldCursor(settings, fields, primaryKey, keeper);
  }

  @Override
  public void offersPositionStore(PositionStore store) {
    scope.positions().offer(builder.name, store);
  }

  @Override
  public void readsFrom(DataName source) {
    builder.declare(FileDatasets.of(builder.name, Dataset.Direction.READ, source, Map.of()));
  }

  @Override
  public void writesTo(DataName target) {
    builder.declare(FileDatasets.of(builder.name, Dataset.Direction.WRITTEN, target, Map.of()));
  }

  @Override
  public SpillFile spillFile() throws IOException {
    return scope.files().spillFile();
  }

  @Override
  public OutputFile writes(Location location) {
    return files.writes(location);
  }

  @Override
  public OutputFolder writesIn(Location location) {
    return files.writesIn(location);
  }

  /** Returns whether the fields that it gives depend on what some data holds now. */
  boolean followsData() {
    return dependencies().includeData() && (expected == null || hasInput());
  }

  /** For one that could not be planned, returns one that has the fields that it expects. */
  Optional<PlannedTransform> standIn() {
    if (expected == null) {
      return Optional.empty();
    }
    TransformBuilder standIn =
        new TransformBuilder(
            builder.name, builder.place, builder.options.type(), SendRule.of(Send.COPY));
    if (builder.isOffered(PlannedInput.MAIN)) {
      standIn.offer(Map.of(PlannedInput.MAIN, (InputBuilder) builder.input()));
    }
    return Optional.of(standIn.giving(expected).buildPassing());
  }

  /** Ends the planning with what the plugin has made of its settings. */
  PlannedTransform finish(Plan plan, Record settings, ClassLoader loader) {
    endPlanning();
    Plan whole = files.around(scope.positions().mustFinish(builder.name) ? plan.writing() : plan);
    for (String effect : effectsOfChildren) {
      whole = whole.withSideEffect(effect);
    }

    if (childrenHaveOwnTransactions) {
      whole = whole.withOwnTransactions();
    }
    Basis basis = new Basis(settings, folder(), inheritance(), connectionsUsed);
    Copies copies = part != null ? Copies.ONE : builder.copies(whole, scope.copiesForAll());
    return builder.build(whole, loader, basis, copies);
  }
}
