package dev.millrace.soak;

import dev.millrace.engine.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Runs the trials of a range of seeds, one on each core. A broken one keeps its folder. */
final class Soak {
  /** More would only bury the first. */
  private static final int MOST_FAILURES = 10;

  private final Installation installation;
  private final Path folder;
  private final Tally tally;

  Soak(Installation installation, Path folder, Tally tally) {
    this.installation = installation;
    this.folder = folder;
    this.tally = tally;
  }

  void run(long firstSeed, int runs, LongFunction<Fault> faults)
      throws IOException, InterruptedException, ExecutionException {
    installation.warmUp();
    ExecutorService pool = Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
    try (Engine engine = installation.engine()) {
      List<Callable<@Nullable Void>> trials = new ArrayList<>();
      for (int run = 0; run < runs; run++) {
        long seed = firstSeed + run;
        trials.add(
            () -> {
              if (tally.failures().size() < MOST_FAILURES) {
                attempt(engine, seed, faults.apply(seed));
              }
              return null;
            });
      }
      for (Future<?> trial : pool.invokeAll(trials)) {
        trial.get();
      }
    } finally {
      pool.shutdownNow();
    }
  }

  private Trial trial(Engine engine, Fault fault, Dice dice) {
    if (fault == Fault.OPTIMISER) {
      return new OptimiserTrial(engine, dice);
    } else if (fault == Fault.INCREMENTAL_SIGKILL) {
      return new IncrementalTrial(installation, engine, dice);
    } else if (fault == Fault.LISTING_SIGKILL) {
      return new ListingTrial(installation, engine, dice);
    } else if (fault.needsTables) {
      return new TableTrial(installation, engine, fault, dice);
    }
    return fault.needsProcess
        ? new ProcessTrial(installation, engine, fault, dice)
        : new LibraryTrial(engine, fault, dice);
  }

  private void attempt(Engine engine, long seed, Fault fault)
      throws IOException, InterruptedException {
    Trial trial = trial(engine, fault, new Dice(seed));
    Path site = Files.createTempDirectory(folder, seed + "-");
    try {
      Outcome outcome = trial.run(site);
      Site.delete(site);
      tally.add(fault, outcome);
    } catch (IOException | RuntimeException e) {
      tally.addBroken(
          fault,
          """
          Seed %1$d, %2$s: %3$s
          With %4$s, in %5$s
          Replay: checks/soak/run --seed %1$d --runs 1 --fault %2$s
          %6$s"""
              .formatted(
                  seed,
                  fault,
                  e instanceof Broken ? e.getMessage() : e,
                  trial.conditions(),
                  site,
                  trial.yaml()));
    }
  }
}
