package dev.millrace.actions.files;

import dev.millrace.actions.files.FileJob.Verb;
import dev.millrace.actions.files.FileOperation.Outcome;
import dev.millrace.api.Refusal;
import dev.millrace.api.Surroundings;
import dev.millrace.api.action.ActionContext;
import dev.millrace.api.run.Failure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One attempt at an action's jobs, each with its follow-up. */
final class FileAttempt {
  /** A retry must not repeat a job: a new archive would lack the sources that have gone since. */
  private static final class Finished {
    final Map<Integer, List<Outcome>> byJob = new HashMap<>();
  }

  private final ManageFiles.Settings settings;
  private final Surroundings planning;
  private final ActionContext context;
  private final Finished finished;
  private final Set<String> sources = new LinkedHashSet<>();
  private final Set<String> targets = new LinkedHashSet<>();

  FileAttempt(ManageFiles.Settings settings, Surroundings planning, ActionContext context) {
    this.settings = settings;
    this.planning = planning;
    this.context = context;
    finished = context.acrossAttempts(Finished.class, Finished::new);
  }

  /** Refuses a job that may not be done, or whose sources may not go afterwards. */
  static void check(FileJob job, Surroundings planning) throws IOException {
    FileOperation unused = FileOperation.of(job, planning);
    Optional<FileJob> followUp = job.widestFollowUp();
    if (followUp.isPresent()) {
      check(followUp.get(), planning);
    }
  }

  void run(List<FileJob> jobs) throws IOException, InterruptedException {
    if (jobs.isEmpty()) {
      context.log("no file is named");
    }
    for (FileJob job : jobs) {
      try {
        run(job);
      } catch (Failure | Refusal e) {
        Tree.checkNotInterrupted();
        String cause =
            (settings.rows() == null ? "" : "row " + job.number() + ": ") + e.getMessage();
        if (!settings.ignoreFailures()) {
          throw settings.rows() == null ? e : new Failure(cause, e);
        }
        context.log(cause);
      }
    }
    FileCapture capture = settings.capture();
    if (capture != null) {
      context.handOn(capture.of(sources, targets));
    }
  }

  private void run(FileJob job) throws IOException, InterruptedException {
    check(job, planning);
    Optional<String> missing =
        job.missingFolder().or(() -> job.widestFollowUp().flatMap(FileJob::missingFolder));
    if (missing.isPresent()) {
      throw new Failure(missing.get());
    }
    List<Outcome> outcomes = once(job);
    note(job, outcomes);
    // What a move has done is gone, so it follows up on what it has skipped.
    Optional<FileJob> followUp =
        job.followUp(
            outcomes.stream()
                .filter(outcome -> outcome.skipped() == job.is(Verb.MOVE))
                .map(Outcome::source)
                .filter(source -> !source.isEmpty() && !source.endsWith("/"))
                .distinct()
                .map(TargetNames::exactly)
                .toList());
    if (followUp.isPresent()) {
      List<Outcome> later = once(followUp.get());
      note(job, job.is(Verb.MOVE) ? later : List.of());
    }
  }

  private List<Outcome> once(FileJob job) throws IOException, InterruptedException {
    List<Outcome> outcomes = finished.byJob.get(job.number());
    if (outcomes == null) {
      outcomes = FileOperation.of(job, planning).run(context);
      finished.byJob.put(job.number(), outcomes);
    }
    return outcomes;
  }

  private void note(FileJob job, List<Outcome> outcomes) {
    for (Outcome outcome : outcomes) {
      if (!outcome.skipped() && !outcome.source().isEmpty()) {
        sources.add(absolute(outcome.source()));
      }
      boolean isFile = !outcome.target().isEmpty() && !outcome.target().endsWith("/");
      if (isFile && (!outcome.skipped() || job.is(Verb.ZIP))) {
        targets.add(absolute(outcome.target()));
      }
    }
  }

  /** A program that is given the path may run in another folder. */
  private static String absolute(String file) {
    return TargetNames.exactly(file).isAddress() ? file : Path.of(file).toAbsolutePath().toString();
  }
}
