package dev.millrace.engine.file;

import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What the workflow for one listed file has done and passed by, with all its branches and nested
 * workflows. Actions go by their paths.
 */
public final class FileProgress {
  /** When an action that has not succeeded keeps a file from counting as loaded. */
  public enum Need {
    ALWAYS,
    /** If the rows may be only in a staging table. */
    IF_STAGED,
    /** If no pipeline has read data and written it. */
    IF_UNLOADED,
    /** If no action has done anything with the file. */
    IF_UNUSED
  }

  private record Gap(List<String> action, Need need) {}

  /** False for the one that stands for all the other workflows of a run. */
  public final boolean isOfOneFile;

  private final Set<Gap> gaps = new LinkedHashSet<>();
  private final Set<List<String>> failed = new HashSet<>();
  private final Set<List<String>> handlers = new HashSet<>();
  private final Set<List<String>> followers = new HashSet<>();

  /** The actions whose pipelines have written, and could be left out next time. */
  private final Set<List<String>> writers = new HashSet<>();

  /** Those whose pipelines have read data and written. */
  private final Set<List<String>> loaders = new HashSet<>();

  /** Of the work that {@link HandedFiles} counts, what a run that leaves those out allows for. */
  private long workOfPipelines;

  /** Of the same, what cannot have been a load of the file. */
  private long otherWork;

  private boolean used;
  private boolean replaced;
  private boolean staged;
  private boolean followed;

  FileProgress(boolean isOfOneFile) {
    this.isOfOneFile = isOfOneFile;
  }

  private static boolean isWithin(List<String> action, Set<List<String>> outer) {
    return outer.stream().anyMatch(each -> Collections.indexOfSubList(action, each) == 0);
  }

  /** Hears that an action runs because of a failure. */
  public synchronized void addHandler(List<String> action) {
    handlers.add(action);
  }

  /** Hears that an action, or a branch, comes after a load. */
  public synchronized void addFollower(List<String> action) {
    followers.add(action);
  }

  public synchronized boolean isFollower(List<String> action) {
    return isWithin(action, followers);
  }

  public synchronized void addGap(List<String> action, Need need) {
    gaps.add(new Gap(action, need));
  }

  public synchronized void addFailure(List<String> action) {
    failed.add(action);
  }

  /**
   * Hears that an action has done something by itself, and not by a file that it runs.
   *
   * @param mayUseFile whether it is given anything by which it could know the file
   * @param isWork whether {@link HandedFiles} has counted that
   */
  public synchronized void addDeed(List<String> action, boolean mayUseFile, boolean isWork) {
    if (mayUseFile && !isWithin(action, handlers)) {
      used = true;
    } else if (isWork) {
      otherWork++;
    }
  }

  /** Hears that an action which comes after a load has written. */
  public synchronized void addSequel(List<String> action) {
    followed |= !isWithin(action, handlers);
  }

  /**
   * Hears that a pipeline has written.
   *
   * @param work its own
   * @param allWork that of the whole workflow so far
   */
  synchronized void addWrite(
      List<String> action, boolean reads, boolean handsOn, long work, long allWork) {
    if (!reads && isWithin(action, handlers)) {
      // It has only noted the failure.
      otherWork += work;
      workOfPipelines += work;
      return;
    }
    // What other actions have done before it may be to empty its table.
    staged |= allWork > workOfPipelines + work;
    used = true;
    if (reads) {
      loaders.add(action);
    }
    if (!handsOn) {
      writers.add(action);
      workOfPipelines += work;
    }
  }

  synchronized void addReplacement(List<String> action) {
    loaders.add(action);
    used = true;
    replaced = true;
    staged = true;
  }

  public synchronized boolean hasLoaded(List<String> action) {
    return loaders.stream().anyMatch(each -> isWithin(each, Set.of(action)));
  }

  synchronized boolean hasOnlyReplaced() {
    return replaced && writers.isEmpty();
  }

  /** Returns whether what comes after a load was passed by, and nothing else has followed that. */
  synchronized boolean endedAtLoad() {
    return !followed && !gaps.isEmpty();
  }

  /** Returns an action that the file still needs. */
  synchronized Optional<List<String>> missing() {
    return gaps.stream().filter(gap -> holds(gap.need)).map(Gap::action).findFirst();
  }

  private boolean holds(Need need) {
    return switch (need) {
      case ALWAYS -> true;
      case IF_STAGED -> staged || loaders.isEmpty();
      case IF_UNLOADED -> loaders.isEmpty();
      case IF_UNUSED -> !used;
    };
  }

  /**
   * Returns the actions that another go from the first action must leave out, or nothing if that
   * could still lose rows or double them.
   *
   * @param work all that the workflow has done
   */
  synchronized Optional<Set<List<String>>> leftOutNextTime(long work) {
    Set<List<String>> partly = new HashSet<>(failed);
    gaps.forEach(gap -> partly.add(gap.action));
    if (!replaced
        && work == workOfPipelines
        && writers.stream().noneMatch(each -> isWithin(each, partly))) {
      return Optional.of(Set.copyOf(writers));
    }
    return work == 0 || (!used && work == otherWork) ? Optional.of(Set.of()) : Optional.empty();
  }
}
