package dev.millrace.engine;

import dev.millrace.api.Refusal;
import dev.millrace.api.profile.Profiler;
import dev.millrace.engine.definition.Project;
import dev.millrace.engine.file.DataFiles;
import dev.millrace.engine.foreign.ForeignSource;
import dev.millrace.engine.foreign.Translated;
import dev.millrace.engine.plan.Place;
import dev.millrace.engine.plan.ResolvedPlan;
import dev.millrace.engine.planner.CallBoundary;
import dev.millrace.engine.planner.ConnectionScope;
import dev.millrace.engine.planner.Preview;
import dev.millrace.engine.plugin.Catalog;
import dev.millrace.engine.plugin.PluginFolders;
import dev.millrace.engine.rehearsal.Rehearsal;
import dev.millrace.engine.rehearsal.Rehearsed;
import dev.millrace.engine.settings.Shape;
import dev.millrace.engine.yaml.Problem;
import dev.millrace.engine.yaml.Problems;
import dev.millrace.engine.yaml.RefusedException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Plans pipelines and workflows with a set of plugins. Any number of threads can share one.
 *
 * <pre>{@code
 * try (Engine engine = Engine.withPlugins(Path.of("plugins"))) {
 *   Report report = engine.plan(Path.of("sort.yaml"), new Options()).run();
 * }
 * }</pre>
 */
public final class Engine implements AutoCloseable {
  private final Catalog catalog;

  public Engine(Catalog catalog) {
    this.catalog = catalog;
  }

  /** Returns an engine that finds its transforms and actions in the jars of some folders. */
  public static Engine withPlugins(Path... folders) {
    return new Engine(pluginsIn(List.of(folders), null));
  }

  /**
   * Returns the plugins in some folders.
   *
   * @param cache a folder in which to remember what unchanged jars hold
   * @throws RefusedException if a folder cannot be listed
   */
  public static PluginFolders pluginsIn(List<Path> folders, @Nullable Path cache) {
    try {
      return new PluginFolders(folders, cache, Shape::ofRecord);
    } catch (Refusal e) {
      throw new RefusedException(
          new Place(String.valueOf(e.subject()), 0), String.valueOf(e.getMessage()));
    }
  }

  /**
   * Reads and checks a pipeline or a workflow. Nothing is written.
   *
   * @throws RefusedException with every problem that was found
   */
  public Job open(Path file, Options options) {
    DefinitionFile source = new DefinitionFile(catalog, options.reachingAnyServer(), file);
    if (source.isWorkflow()) {
      Workflow workflow = source.workflow(options.parameters, null, options.start());
      options.secrets.sources().endCheck();
      return workflow;
    }
    Optional<OtherEngine> other = options.engineFor(null);
    refuseStart(source);
    if (other.isEmpty()) {
      return plan(source, options.localFiles());
    }
    source.readParameters();
    return new Submitted(other.get(), options.submission(file, options.parameters), options);
  }

  private static Pipeline plan(DefinitionFile source, DataFiles files) {
    try {
      return PipelinePlanning.outermost(source, files).pipeline();
    } catch (RefusedException e) {
      throw masked(e, source.options);
    }
  }

  private static RefusedException masked(RefusedException refusal, Options options) {
    return new RefusedException(options.secrets.withoutNamed(refusal.problems()));
  }

  /** Like {@link #open}, for a file that must be a pipeline. */
  public Pipeline plan(Path file, Options options) {
    return plan(file, options, options.localFiles());
  }

  /** Plans a pipeline whose data files are found in another way. */
  public Pipeline plan(Path file, Options options, DataFiles files) {
    DefinitionFile source = pipeline(file, options);
    refuseStart(source);
    return plan(source, files);
  }

  /**
   * Like {@link #open}, for a file that will not run now. So it may be a pipeline that needs rows
   * from a caller, or a project's own file.
   *
   * @return what the user should be told, though it is no mistake
   */
  public List<String> check(Path file, Options options) {
    if (Project.isProjectFile(file)) {
      options.enter(file);
      return Project.find(file).map(Project::schedules).isEmpty()
          ? List.of()
          : List.of("Its schedules are checked by millrace serve --check.");
    }
    try {
      return check(new DefinitionFile(catalog, options, file), options).stream()
          .map(options.secrets::withoutNamed)
          .toList();
    } catch (RefusedException e) {
      throw masked(e, options);
    }
  }

  private static List<String> check(DefinitionFile source, Options options) {
    if (source.isWorkflow()) {
      Workflow workflow = source.workflow(options.parameters, null, options.start());
      return Stream.concat(
              workflow.notices().stream(),
              workflow.deferredProblems().stream().map(problem -> "As things stand: " + problem))
          .toList();
    }
    Optional<OtherEngine> other = options.offered(null);
    PipelinePlanning planning =
        other
            .flatMap(OtherEngine::files)
            .map(files -> PipelinePlanning.outermost(source, files))
            .orElseGet(() -> PipelinePlanning.checking(source, CallBoundary.UNKNOWN_ROWS));
    ResolvedPlan plan = planning.check(options.copies).plan();
    planning.files.close();
    Problems problems = new Problems();
    other.ifPresent(engine -> engine.check(plan, problems));
    problems.refuseIfAny();
    return planning.notices(plan);
  }

  /**
   * Runs as much of a pipeline as gives an output its first rows. Nothing is written.
   *
   * @param output named as in a {@code from}
   * @throws RefusedException with every problem that was found
   */
  public Sample preview(Path file, Options options, String output, int rows) {
    return preview(file, options, output, rows, options.draft != null);
  }

  private Sample preview(Path file, Options options, String output, int rows, boolean lenient) {
    Sampler sampler = new Sampler(rows);
    Place place = new Place(file.toString(), 0);
    return dryRun(
        file,
        options,
        // One copy gives the same rows as any number.
        planning ->
            Preview.of(
                lenient ? planning.planUpTo(output, "1") : planning.plan("1"),
                output,
                place,
                sampler::viewer),
        sampler::take);
  }

  /** Like {@link #preview}, but passes over no problem of a {@linkplain Options#draft draft}. */
  public Sample previewStrictly(Path file, Options options, String output, int rows) {
    return preview(file, options, output, rows, false);
  }

  /**
   * Runs as much of a pipeline as gives an output all its rows, and describes them. Nothing is
   * written, and error rows are counted and end nothing.
   *
   * @param output named as in a {@code from}
   * @throws RefusedException with every problem that was found
   */
  public Profile profile(Path file, Options options, String output, Profile.Request request) {
    Place place = new Place(file.toString(), 0);
    Profiling profiling = new Profiling(profiler(place), request);
    return dryRun(
        file, options, planning -> profiling.plan(planning, output, place), profiling::take);
  }

  private Profiler profiler(Place place) {
    try {
      return catalog
          .extension(Profiler.class, Profiler.NAME)
          .orElseThrow(() -> new Refusal("a profile needs the plugin profile"));
    } catch (Refusal e) {
      throw new RefusedException(place, String.valueOf(e.getMessage()));
    }
  }

  private <T> T dryRun(
      Path file,
      Options options,
      Function<PipelinePlanning, ResolvedPlan> planner,
      Function<Pipeline, T> runner) {
    PipelinePlanning planning =
        PipelinePlanning.outermost(pipeline(file, options), options.localFiles());
    try {
      return runner.apply(new Pipeline(planning, planner.apply(planning), true));
    } catch (RefusedException e) {
      throw masked(e, options);
    } finally {
      planning.files.close();
    }
  }

  /**
   * Runs a pipeline as a test asks. Nothing is written, and kept values are not read.
   *
   * @param options used up by this call
   * @param problems those of the test's own file, which gets the pipeline's too
   * @throws RefusedException with every problem that was found
   */
  public Rehearsed rehearse(Path file, Options options, Rehearsal rehearsal, Problems problems) {
    options.rehearsing = true;
    return Rehearser.run(pipeline(file, options), rehearsal, problems);
  }

  /**
   * Looks at a file as an editor must: it downloads nothing, runs no command, and refuses nothing.
   *
   * @param options used up by this call
   */
  public Survey survey(Path file, Options options) {
    return surveyWithSecrets(file, options.runNoSecretCommands());
  }

  /** Like {@link #survey}, for a user who has asked for the plan, so it fetches any secret. */
  public Survey surveyWithSecrets(Path file, Options options) {
    options.surveying = true;
    Survey survey;
    try {
      survey = Survey.of(new DefinitionFile(catalog, options, file));
    } catch (RefusedException e) {
      survey = Survey.unreadable(e.problems());
    }
    return survey.waitingFor(options.awaitedServers());
  }

  /**
   * Returns the connections that a file can name. It connects to nothing.
   *
   * @param problems hears of their mistakes, also when one is used later
   * @throws RefusedException if the file or its project cannot be read
   */
  public ConnectionScope connections(Path file, Options options, Problems problems) {
    return new DefinitionFile(catalog, options.reachingAnyServer(), file).connections(problems);
  }

  /** Returns whether a file is another tool's, which a plugin translates. */
  public boolean isForeign(Path file) {
    return ForeignSource.isClaimed(file, catalog);
  }

  /**
   * Translates another tool's file, to be saved or shown. Where data is missing, or {@link
   * Options#lookOnlyAt} keeps it from a server, it goes by what the file states.
   *
   * @param converted the new ending of each other file that is being saved too, by its absolute
   *     path
   * @throws RefusedException with every problem that was found
   */
  public Translated convert(Path file, Options options, Map<Path, String> converted) {
    return foreign(file, options).translation().translate(options.parameters, null, converted);
  }

  /**
   * Returns the problems of another tool's file, and of those that it runs, that need no data to be
   * found.
   */
  public List<Problem> precheck(Path file, Options options) {
    Problems problems = new Problems();
    try {
      foreign(file, options).translation().reportNeeds(options.parameters, problems);
    } catch (RefusedException e) {
      problems.addAll(e.problems());
    }
    return problems.all();
  }

  private static void refuseStart(DefinitionFile pipeline) {
    if (!pipeline.options.start().isFirst()) {
      throw new RefusedException(
          new Place(pipeline.name(), 0),
          "--from and --set are for a workflow, and this is a pipeline");
    }
  }

  private DefinitionFile foreign(Path file, Options options) {
    if (!isForeign(file)) {
      throw new RefusedException(
          new Place(file.toString(), 0), "no plugin translates files with such a name");
    }
    return new DefinitionFile(catalog, options, file);
  }

  private DefinitionFile pipeline(Path file, Options options) {
    DefinitionFile source = new DefinitionFile(catalog, options.reachingAnyServer(), file);
    if (source.isWorkflow()) {
      throw new RefusedException(
          new Place(source.name(), 0), "this is a workflow; name one of its pipelines");
    }
    return source;
  }

  /** Unloads the plugins. Runs must have ended. */
  @Override
  public void close() {
    catalog.close();
  }
}
