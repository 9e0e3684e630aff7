package dev.millrace.cli.serve;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.base.Throwables;
import dev.millrace.api.Refusal;
import dev.millrace.api.command.RunViewer;
import dev.millrace.api.file.Location;
import dev.millrace.cli.history.RunHistory;
import dev.millrace.cli.log.Log;
import dev.millrace.cli.log.LogEntry;
import dev.millrace.cli.log.LogFormat;
import dev.millrace.engine.Engine;
import dev.millrace.engine.Options;
import dev.millrace.engine.definition.Project;
import dev.millrace.engine.plan.Place;
import dev.millrace.engine.plugin.PluginFolders;
import dev.millrace.engine.yaml.Problems;
import dev.millrace.engine.yaml.RefusedException;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Serves a project's schedules until the process is told to stop. */
public final class ProjectServer {
  private static final Duration TICK = Duration.ofSeconds(1);
  private static final int TIMES_SHOWN = 3;

  /**
   * What the command line says.
   *
   * @param runOptions for every {@code run}
   * @param plugins opened when somebody first asks for the page
   */
  public record Settings(
      int port,
      int mostRuns,
      Duration stopWait,
      LogFormat format,
      List<String> runOptions,
      Supplier<PluginFolders> plugins) {}

  private final Path path;
  private final @Nullable String environment;
  private final Semaphore wake = new Semaphore(0);
  private final CompletableFuture<Integer> exitStatus = new CompletableFuture<>();
  private volatile boolean signalled;

  /** Takes a path at or below the project's folder. */
  public ProjectServer(Path path, @Nullable String environment) {
    this.path = path;
    this.environment = environment;
  }

  private Project project() {
    Place place = new Place(path.toAbsolutePath().normalize().toString(), 0);
    if (!Files.exists(path)) {
      throw new RefusedException(place, "there is no such folder");
    }
    String none = "there is no " + Project.FILE_NAME + " here or above; millrace init writes one";
    return Project.find(path).orElseThrow(() -> new RefusedException(place, none));
  }

  private void refuseIfNone(Project project, List<JobSchedule> schedules) {
    if (schedules.isEmpty()) {
      throw new RefusedException(
          new Place(project.file().toString(), 0),
          "there are no schedules%s; add one, such as schedules: {nightly: {file: nightly.yaml, cron: \"30 2 * * *\"}}"
              .formatted(environment == null ? "" : " for the environment " + environment));
    }
  }

  /** Checks the schedules, and each alert as {@code check} would. Prints the next times. */
  public void check(Engine engine, PrintStream out) {
    Project project = project();
    List<JobSchedule> schedules = ScheduleReader.read(project, environment);
    refuseIfNone(project, schedules);
    Problems problems = new Problems();
    schedules.forEach(schedule -> checkAlert(schedule, engine, problems));
    problems.refuseIfAny();
    for (JobSchedule schedule : schedules) {
      out.println(
          "%s: %s%s, at %s"
              .formatted(
                  schedule.name(),
                  schedule.keys().file().text(),
                  schedule.environment() == null ? "" : " in " + schedule.environment(),
                  schedule.trigger()));
      CronTimes times = schedule.times();
      if (times != null) {
        Stream.iterate(times.after(Instant.now()), times::after)
            .limit(TIMES_SHOWN)
            .forEach(time -> out.println("  " + TimeText.of(time, schedule.keys().zone())));
      } else {
        Path folder = FileTrigger.folderOf(requireNonNull(schedule.keys().files()));
        out.println(
            Files.isDirectory(folder)
                ? "  looks in " + folder
                : "  there is no folder " + folder + " yet");
      }
    }
  }

  private static void checkAlert(JobSchedule schedule, Engine engine, Problems problems) {
    Location alert = schedule.keys().alert();
    if (alert == null) {
      return;
    }
    Options options = new Options();
    Optional.ofNullable(schedule.environment()).ifPresent(options::environment);
    new JobAlert(JobAlert.FAILED, "a message", "0")
        .arguments(schedule, AlertSender.declaredIn(alert.path()))
        .forEach(options::parameter);
    try {
      engine.check(alert.path(), options);
    } catch (RefusedException e) {
      problems.addAll(e.problems());
    }
  }

  /** Returns the exit status, unless a signal ends the process with it first. */
  public int serve(Settings settings, PrintStream out) throws InterruptedException {
    Log log = Log.open(settings.format());
    Runtime.getRuntime()
        .addShutdownHook(new Thread(() -> stop(settings.stopWait()), "millrace stop"));
    int status = 1;
    try {
      status = serve(settings, out, log);
    } catch (IOException | RefusedException e) {
      log.write(LogEntry.error(String.valueOf(e.getMessage())).event("refusal"));
      status = 2;
    } catch (RuntimeException | Error e) {
      log.write(LogEntry.error(Throwables.getStackTraceAsString(e)).event("failure"));
    } finally {
      exitStatus.complete(status);
    }
    return status;
  }

  private int serve(Settings settings, PrintStream out, Log log)
      throws IOException, InterruptedException {
    Project project = project();
    ProjectWatch watch = new ProjectWatch(project.file(), environment, ServeClock.SYSTEM, log);
    refuseIfNone(project, watch.schedules());
    Optional<RunHistory> history = history(log);
    RunLauncher launcher =
        new ProcessLauncher(
            launcher(), settings.runOptions(), history, log, settings.format(), wake::release);
    ServeToken token = ServeToken.of(project.folder(), System.getenv());
    try (StatusServer http = new StatusServer(settings.port(), token.text());
        JobScheduler scheduler =
            new JobScheduler(watch, launcher, ServeClock.SYSTEM, log, settings.mostRuns())) {
      http.serve(
          scheduler::status,
          new StatusPage(project.folder(), history),
          Suppliers.memoize(() -> viewer(settings, log)),
          ServeClock.SYSTEM);
      log.write(
          LogEntry.info(
                  "Serving %s at %s, where TOKEN is in %s"
                      .formatted(project.file(), http.address().resolve("/TOKEN/"), token.source()))
              .event("serving")
              .with("port", http.address().getPort()));
      // Anything but a terminal may be a log that others read.
      if (Boolean.getBoolean("millrace.terminal.rows")) {
        out.println(http.address());
      }
      return loop(scheduler, settings.stopWait(), log);
    }
  }

  private int loop(JobScheduler scheduler, Duration stopWait, Log log) throws InterruptedException {
    while (true) {
      if (signalled) {
        scheduler.stop(stopWait);
      }
      scheduler.tick();
      if (scheduler.hasStopped()) {
        boolean inOrder = scheduler.isInOrder();
        log.write(
            (inOrder
                    ? LogEntry.info("Stopped.")
                    : LogEntry.error(
                        "Stopped, though a run would not end or a state is not saved."))
                .event("stopped"));
        return inOrder ? 0 : 1;
      }
      boolean unused = wake.tryAcquire(TICK.toMillis(), TimeUnit.MILLISECONDS);
      wake.drainPermits();
    }
  }

  /** Holds the exit until the scheduler has stopped, or is plainly stuck. */
  private void stop(Duration wait) {
    signalled = true;
    wake.release();
    long seconds = wait.plus(JobScheduler.TIME_TO_LEAVE).toSeconds() + 5;
    // After a signal, only a halt can set the status.
    Runtime.getRuntime().halt(exitStatus.completeOnTimeout(1, seconds, TimeUnit.SECONDS).join());
  }

  private static Optional<RunHistory> history(Log log) {
    try {
      return RunHistory.of(System.getenv());
    } catch (IOException e) {
      log.write(
          LogEntry.warn("there is no history: " + e.getMessage() + "; set " + RunHistory.VARIABLE));
      return Optional.empty();
    }
  }

  /** Its plugin stays loaded for as long as the process lives. */
  private static Optional<RunViewer> viewer(Settings settings, Log log) {
    try {
      return settings.plugins().get().extension(RunViewer.class, RunViewer.NAME);
    } catch (Refusal | RefusedException e) {
      log.write(LogEntry.warn("the page has no charts: " + e.getMessage()));
      return Optional.empty();
    }
  }

  private static Path launcher() {
    String name = File.separatorChar == '\\' ? "millrace.cmd" : "millrace";
    return Path.of(System.getProperty("millrace.home", ""), "bin", name).toAbsolutePath();
  }
}
