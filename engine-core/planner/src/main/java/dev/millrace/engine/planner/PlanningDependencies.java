package dev.millrace.engine.planner;

import dev.millrace.api.Absence;
import dev.millrace.api.Refusal;
import dev.millrace.api.Surroundings;
import dev.millrace.api.file.Location;
import dev.millrace.api.run.Failure;
import dev.millrace.engine.metrics.RunFailure;
import dev.millrace.engine.settings.Binder;
import dev.millrace.engine.settings.ServerGate;
import dev.millrace.engine.yaml.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Watches what one transform or action depends on while it plans, so as to tell a mistake in the
 * file from something that only the run can know.
 */
public final class PlanningDependencies {
  private final @Nullable Precheck precheck;
  private final Binder binder;
  private final int unknownsBefore;
  private boolean unknown;
  private boolean sawData;
  private boolean accepted;
  private @Nullable Location askedFor;

  /** Starts to watch, before the settings are bound. Without a precheck, nothing is left open. */
  public PlanningDependencies(@Nullable Precheck precheck, Binder binder) {
    this.precheck = precheck;
    this.binder = binder;
    this.unknownsBefore = binder.parameters().unknownsUsed();
  }

  /** Returns whether it has met something that is not known yet, so that its answer is void. */
  public boolean includeUnknown() {
    return !accepted && (unknown || usesUnknownValue());
  }

  boolean usesUnknownValue() {
    return binder.parameters().unknownsUsed() > unknownsBefore;
  }

  /** Lets its answer stand whatever it has met, since lineage needs only the fields. */
  void accept() {
    accepted = true;
  }

  @Nullable LineageTracer tracer() {
    return precheck == null ? null : precheck.tracer();
  }

  /** Returns the files that it has first asked to read. */
  Optional<Location> filesAskedFor() {
    return Optional.ofNullable(askedFor);
  }

  /** Returns what to throw at the plugin in place of an answer. */
  public Absence notKnownYet() {
    unknown = true;
    return new Absence(null, "not known until the run");
  }

  /** Notes that its input is not known. */
  void noteUnknown() {
    unknown = true;
  }

  /** Notes that what it finds depends on what some data holds now. */
  void noteData() {
    sawData = true;
  }

  boolean includeData() {
    return sawData;
  }

  /** See {@link Surroundings#inspecting}. */
  public void inspecting() {
    look(precheck != null && tracer() == null && precheck.changes().mayAffectServices());
  }

  /** See {@link Surroundings#connecting}. */
  void connecting(String server) {
    ServerGate gate = binder.parameters().serverGate();
    if (gate != null && !gate.admits(server)) {
      throw notKnownYet();
    }
  }

  /** See {@link dev.millrace.api.Planning#fetching}. */
  void fetching() {
    LineageTracer tracer = tracer();
    boolean isEdited = binder.parameters().serverGate() != null;
    look(isEdited || (tracer == null ? precheck != null : !tracer.fetches()));
  }

  /** A check must not use up standard input, nor fetch an address that the run fetches again. */
  void reading(Location location, Surroundings plugins) {
    LineageTracer tracer = tracer();
    if (tracer == null) {
      look(
          precheck != null
              && (isUsedUp(location, plugins) || precheck.changes().mayAffect(location)));
    } else {
      askedFor = askedFor == null ? location : askedFor;
      look(tracer.mustWaitFor(location, isUsedUp(location, plugins)));
    }
  }

  /** An editor checks after each edit, so it looks into no file that would have to come whole. */
  private boolean isUsedUp(Location location, Surroundings plugins) {
    if (!location.isAddress()) {
      return location.isStandardStream() || isPipe(location);
    }
    ServerGate gate = binder.parameters().serverGate();
    return gate == null
        || !gate.readsFiles()
        || includeUnknown()
        || plugins.storage(location).prefersDownload();
  }

  private static boolean isPipe(Location location) {
    Path path = location.path();
    return Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path);
  }

  private void look(boolean tooEarly) {
    if (tooEarly || includeUnknown()) {
      throw notKnownYet();
    }
    sawData = true;
  }

  /** Declares an output. What stands in its way now may be gone by the time that it is written. */
  <T> T writing(Supplier<T> declaration) {
    if (includeUnknown()) {
      throw notKnownYet();
    }
    try {
      return declaration.get();
    } catch (Refusal refusal) {
      sawData = true;
      throw precheck != null && precheck.changes().mayAffectFiles() ? notKnownYet() : refusal;
    }
  }

  /**
   * Reports what a plugin has thrown, unless it is too early to tell.
   *
   * @param source all the keys of the transform or action
   */
  public void report(Throwable thrown, Node settings, Node.Mapping source) {
    if (includeUnknown()) {
      return;
    } else if (thrown instanceof Refusal refusal) {
      // A field may be named like a transform, so the settings are searched first.
      String subject = refusal.subject();
      boolean inSettings = subject != null && settings.find(subject).isPresent();
      reporterOf(refusal instanceof Absence).report(refusal, inSettings ? settings : source);
    } else if (thrown instanceof IOException || thrown instanceof Failure) {
      reporterOf(false).report(source.placeOf("with"), String.valueOf(thrown.getMessage()));
    } else if (RunFailure.isOutOfMemory(thrown) || RunFailure.isMissingDependency(thrown)) {
      binder.report(source.placeOf("type"), RunFailure.of(thrown).message());
    } else {
      LoggerFactory.getLogger(PlanningDependencies.class)
          .debug("{} failed to plan", source.place(), thrown);
      binder.report(source.placeOf("type"), "the plugin failed while planning: " + thrown);
    }
  }

  /** A fault in the data may be left for the run to meet. */
  private Binder reporterOf(boolean absence) {
    Precheck.Tolerance needed = absence ? Precheck.Tolerance.ABSENCE : Precheck.Tolerance.ALL;
    return (sawData || absence) && precheck != null && precheck.tolerance().compareTo(needed) >= 0
        ? binder.reportingTo(precheck.deferred())
        : binder;
  }
}
