package dev.millrace.engine.position;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Locks;
import dev.millrace.api.data.Field;
import dev.millrace.api.incremental.Position;
import dev.millrace.api.incremental.PositionStore;
import dev.millrace.api.lineage.LineageNotes;
import dev.millrace.api.run.Failure;
import dev.millrace.api.run.RunScope;
import dev.millrace.engine.definition.Environment;
import dev.millrace.engine.definition.PipelineDefinition;
import dev.millrace.engine.metrics.KeptValue;
import dev.millrace.engine.plan.ResolvedPlan;
import dev.millrace.engine.settings.Parameters;
import dev.millrace.engine.yaml.Node;
import dev.millrace.engine.yaml.Problems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The positions of one pipeline and its parts. Planning declares and wires them, and the run opens
 * them once it has its turn.
 */
public final class Positions {
  /**
   * A source, with the lines for what it {@linkplain KeptPosition#readsFrom says that it reads}.
   */
  record Declared(
      String transform,
      String source,
      @Nullable Field cursor,
      WrittenSettings settings,
      PositionHeader reading,
      Positions owner) {}

  private final RunPositions run;
  private final @Nullable Positions caller;
  private final Map<String, KeptPosition> sources = new LinkedHashMap<>();
  private final TransformNotes notes = new TransformNotes();
  private final Map<KeptPosition, PositionCommit> commits = new ConcurrentHashMap<>();
  private final Set<String> callers = new TreeSet<>();
  private final List<String> notices = new ArrayList<>();
  private @Nullable ResolvedPlan plan;
  private final List<Supplier<List<PositionStore>>> hosts = new ArrayList<>();
  private @Nullable PipelineDefinition definition;
  private @Nullable Environment environment;
  private @Nullable PositionForecast forecast;
  private @Nullable PositionForecast earlierForecast;
  private boolean willCommit;
  private boolean opened;

  /** Takes those of the pipeline in whose transaction it runs, if any. */
  public Positions(RunScope scope, @Nullable Positions caller) {
    run = scope.shared(RunPositions.class, RunPositions.class, new RunPositions());
    this.caller = caller;
  }

  /** Says, before planning, that the plan will commit, and not only show rows. */
  public void expectRun() {
    willCommit = true;
  }

  /** Says whose they are, before planning. Without this, as in a test, sources expect none. */
  public void belongTo(PipelineDefinition pipeline, Environment picked) {
    definition = pipeline;
    environment = picked;
  }

  /** Hears of outputs that will be planned later. They are asked only if a source needs that. */
  public void expectStores(Supplier<List<PositionStore>> later) {
    hosts.add(later);
  }

  Optional<Position> expected(KeptPosition position) {
    if (definition == null || environment == null) {
      return Optional.empty();
    } else if (forecast == null) {
      forecast = new PositionForecast(definition, environment);
      if (earlierForecast != null) {
        forecast.learnFrom(earlierForecast);
      }
    }
    List<Supplier<List<PositionStore>>> all = new ArrayList<>(hosts);
    if (caller != null) {
      all.add(caller::targetsOfCalls);
    }
    return Optional.ofNullable(forecast.of(position, all));
  }

  /** Returns whether a source has planned by a position that is not its own, or no longer is. */
  public boolean wereMisjudged() {
    return forecast != null && !opened && forecast.wasWrong();
  }

  /** Before a second planning, takes on what the first has found out. */
  public void learnFrom(Positions first) {
    earlierForecast = first.forecast;
  }

  /** Returns the folder from which files have names that stay: the project's, if there is one. */
  public Path root(Path otherwise) {
    Path project = environment == null ? null : environment.portable().project();
    return project != null
        ? requireNonNull(project.toAbsolutePath().getParent())
        : definition == null ? otherwise : definition.document().folder();
  }

  /** Hears of a transform that is about to be planned. */
  public void note(
      String transform,
      Node with,
      Class<?> type,
      Parameters values,
      @Nullable PipelineDefinition file) {
    notes.add(transform, with, type, values, file);
  }

  /** Returns what takes a transform's notes, once there is a source that it may follow. */
  public LineageNotes notesOf(String transform) {
    return notes.rows.computeIfAbsent(transform, absent -> new RowNotes());
  }

  public KeptPosition declare(String transform, String source, @Nullable Field cursor) {
    KeptPosition position =
        new KeptPosition(
            new Declared(
                transform,
                source,
                cursor,
                notes.settingsOf(transform).orElseThrow(),
                new PositionHeader(),
                this));
    if (sources.putIfAbsent(transform, position) != null) {
      throw new IllegalStateException("a transform has only one position");
    }
    return position;
  }

  public void offer(String transform, PositionStore store) {
    notes.stores.computeIfAbsent(transform, absent -> new ArrayList<>()).add(store);
    run.databases.add(store.transaction());
  }

  /** Returns the tables of the pipeline's own outputs. */
  List<PositionStore> offered() {
    return notes.stores.values().stream().flatMap(List::stream).toList();
  }

  /** Returns what finds the tables of its outputs, also of those that could not be planned. */
  public List<Supplier<List<PositionStore>>> expectedStores() {
    return List.copyOf(hosts);
  }

  public boolean isEmpty() {
    return sources.isEmpty();
  }

  /**
   * Returns whether a transform must give all its rows, since its position will say that it has.
   */
  public boolean mustFinish(String transform) {
    return willCommit && sources.containsKey(transform);
  }

  public List<KeptPosition> all() {
    return List.copyOf(sources.values());
  }

  /** Settles where each is kept, and reports what would lose rows. */
  public void wire(
      ResolvedPlan whole, PipelineDefinition pipeline, Environment environment, Locks locks) {
    plan = whole;
    for (KeptPosition position : sources.values()) {
      PositionWiring wiring = new PositionWiring(whole, position.transform(), notes);
      wiring.check(pipeline.problems());
      List<PositionStore> own = wiring.targets();
      List<PositionStore> targets =
          own.isEmpty() && caller != null && wiring.handsOnRows() ? caller.targetsOfCalls() : own;
      PositionFolder folder = PositionFolder.of(pipeline);
      position.wire(
          targets,
          () ->
              new PositionSearch(
                  new PositionIdentity(
                      position.declared,
                      DecidingSettings.of(wiring),
                      targets,
                      pipeline,
                      environment),
                  targets,
                  new OutputFiles(wiring),
                  folder,
                  sources.keySet()));
      if (targets.isEmpty()) {
        PositionFolder usual = PositionFolder.beside(pipeline.document().file());
        String id = position.search().identity().id;
        if (!Files.exists(folder.path()) && Files.exists(usual.file(id))) {
          pipeline
              .problems()
              .add(
                  pipeline.document().root().placeOf("state"),
                  "%s has the positions that were kept before the pipeline had a state file; rename it to %s, or delete it to start from the beginning"
                      .formatted(usual.path(), folder.path()));
        }
        locks.hold(folder.file(id), "the position of " + position.transform());
      }
    }
  }

  /** Returns the keys of those whose rows the pipeline hands on, and writes to no table. */
  public List<String> handedOn() {
    List<String> keys = new ArrayList<>();
    for (KeptPosition position : plan == null ? List.<KeptPosition>of() : all()) {
      if (position.receipts().isPresent()
          && new PositionWiring(requireNonNull(plan), position.transform(), notes).handsOnRows()) {
        keys.add(position.key());
      }
    }
    return keys;
  }

  /** Tells of the files that are replaced by rows which nothing else keeps. */
  void addTo(StagingFiles staging, Problems problems) {
    for (String source : plan == null ? Set.<String>of() : sources.keySet()) {
      staging.add(new PositionWiring(requireNonNull(plan), source, notes), problems);
    }
  }

  /** Returns the tables that may get the rows of a pipeline that this one calls. */
  private List<PositionStore> targetsOfCalls() {
    List<PositionStore> targets = new ArrayList<>();
    if (plan != null) {
      for (String transform : callers) {
        targets.addAll(new PositionWiring(plan, transform, notes).targets());
      }
    }
    return targets;
  }

  /** Hears that a transform runs other pipelines. */
  public void noteCaller(String transform) {
    callers.add(transform);
  }

  /**
   * With the run's locks, and before any transform starts, reads them all.
   *
   * @param editing whether it is to settle doubts, and not to take rows
   * @throws Failure if one is in doubt
   */
  public synchronized void open(boolean editing) {
    if (opened) {
      return;
    }
    for (KeptPosition position : sources.values()) {
      String doubt = position.doubt();
      if (doubt != null && !editing) {
        throw new Failure(position.transform() + ": " + doubt);
      }
      run.claim(position);
      checkTokens(position);
      notices.add(position.notice());
    }
    opened = true;
  }

  /** From one run to the next, another token may be a renewed one. Within a run it hardly is. */
  private void checkTokens(KeptPosition position) {
    String earlier =
        environment == null ? null : environment.tokensByPosition().get(position.key());
    if (earlier != null && !earlier.equals(position.search().identity().tokens())) {
      throw new Failure(
          "%s: this run has already taken the new rows of %s with another token, and if that is another account's, this one would miss rows. To give each a position of its own, name a parameter in which they differ at the top of the file, as in `state: ${TENANT}.yaml`. If it is one account, log in only once"
              .formatted(
                  position.transform(),
                  PositionSearch.describe(position.search().identity().header)));
    }
  }

  public synchronized List<String> notices() {
    return List.copyOf(notices);
  }

  PositionCommit commitOf(KeptPosition position) {
    return commits.computeIfAbsent(
        position, absent -> new PositionCommit(position, run.databases, run.stagingTables));
  }

  /** Hears that the pipeline has ended. */
  public void end(boolean succeeded) {
    for (KeptPosition position : sources.values()) {
      position.withdrawn |= !succeeded;
      position.end();
      if (succeeded && opened && environment != null) {
        environment.tokensByPosition().put(position.key(), position.search().identity().tokens());
      }
    }
  }

  /** Returns those of the whole run, before and after. */
  public List<KeptValue> records() {
    return run.records();
  }
}
