package dev.millrace.engine;

import dev.millrace.engine.definition.DefinitionReader;
import dev.millrace.engine.definition.PipelineDefinition;
import dev.millrace.engine.file.DataFiles;
import dev.millrace.engine.flow.Limits;
import dev.millrace.engine.plan.PlannedTransform;
import dev.millrace.engine.plan.Planner;
import dev.millrace.engine.plan.Preview;
import dev.millrace.engine.plugin.Catalog;
import dev.millrace.engine.plugin.PluginFolders;
import dev.millrace.engine.run.RunSetup;
import dev.millrace.engine.yaml.Place;
import dev.millrace.engine.yaml.Problems;
import dev.millrace.engine.yaml.RefusedException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Plans pipelines with a set of plugins. Any number of threads can share one.
 *
 * <pre>{@code
 * try (Engine engine = Engine.withPlugins(Path.of("plugins"))) {
 *   Report report = engine.plan(Path.of("sort.yaml"), new Options()).run();
 * }
 * }</pre>
 */
public final class Engine implements AutoCloseable {
  private static final int PREVIEW_BATCH_ROWS = 1024;

  private final Catalog catalog;

  public Engine(Catalog catalog) {
    this.catalog = catalog;
  }

  /** Returns an engine that finds its transforms in the jars of some folders. */
  public static Engine withPlugins(Path... folders) {
    return new Engine(new PluginFolders(List.of(folders)));
  }

  /**
   * Reads, checks and plans a pipeline file. Nothing is written.
   *
   * @throws RefusedException with every problem that was found
   */
  public Pipeline plan(Path file, Options options) {
    DataFiles files = files(options);
    return pipeline(plan(file, options, files, options.copies), files, options, false);
  }

  /**
   * Runs as much of a pipeline as gives an output its first rows. Nothing is written.
   *
   * @param output named as in a {@code from}
   * @throws RefusedException with every problem that was found
   */
  public Sample preview(Path file, Options options, String output, int rows) {
    Sampler sampler = new Sampler(rows);
    DataFiles files = files(options);
    // One copy gives the same rows as any number, and small batches keep the run from going far
    // ahead.
    List<PlannedTransform> plan =
        Preview.of(
            plan(file, options, files, "1"),
            output,
            new Place(file.toString(), 0),
            sampler::viewer);
    return sampler.take(pipeline(plan, files, options, true));
  }

  private static DataFiles files(Options options) {
    DataFiles files =
        new DataFiles(options.standardInput, options.standardOutput, options.temporaryFolder);
    options.reserved.forEach(files::reserve);
    return files;
  }

  private List<PlannedTransform> plan(
      Path file, Options options, DataFiles files, @Nullable String copies) {
    try {
      Problems problems = new Problems();
      PipelineDefinition definition = DefinitionReader.read(file, options.parameters, problems);
      List<PlannedTransform> plan = Planner.plan(definition, catalog, files, copies);
      problems.refuseIfAny();
      return plan;
    } catch (RefusedException e) {
      files.close();
      throw e;
    }
  }

  private static Pipeline pipeline(
      List<PlannedTransform> plan, DataFiles files, Options options, boolean preview) {
    int batchRows = preview ? Math.min(options.batchRows, PREVIEW_BATCH_ROWS) : options.batchRows;
    Limits limits =
        Limits.of(plan, options.memory, batchRows, options.batchBytes, options.queueBatches);
    return new Pipeline(plan, new RunSetup(limits, options.temporaryFolder, files, preview));
  }

  /** Unloads the plugins. Runs must have ended. */
  @Override
  public void close() {
    catalog.close();
  }
}
