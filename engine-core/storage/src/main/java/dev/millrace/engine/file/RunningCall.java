package dev.millrace.engine.file;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What {@link HandedFiles} knows of a call that has not ended. */
final class RunningCall {
  /** Actions, branches and pipelines inherit it with their threads. */
  private static final ThreadLocal<@Nullable RunningCall> HOLDER = new InheritableThreadLocal<>();

  final CallSite site;
  final @Nullable BranchThreads branch = BranchThreads.current();

  /** The files for which it answers, whatever the calls inside it do. */
  final Set<String> held = new HashSet<>();

  /** The nearest call around it that holds files. */
  final @Nullable RunningCall holder = holderHere();

  FileProgress progress = new FileProgress(true);
  boolean replacesTable;

  private final long workBefore;

  RunningCall(CallSite site, long work) {
    this.site = site;
    workBefore = branch == null ? work : branch.work.get();
  }

  /** Returns the nearest call around this thread that holds files. */
  static @Nullable RunningCall holderHere() {
    return HOLDER.get();
  }

  static Set<String> heldHere() {
    RunningCall holder = holderHere();
    return holder == null ? Set.of() : holder.held;
  }

  /** Is called on the call's own thread, as is {@link #release}. */
  void hold(Set<String> files) {
    held.addAll(files);
    HOLDER.set(this);
  }

  void release() {
    if (equals(HOLDER.get())) {
      HOLDER.set(holder);
    }
  }

  /** Returns its part of the run's work. What other branches do meanwhile is none of that. */
  long ownWork(long work) {
    return (branch == null ? work : branch.work.get()) - workBefore;
  }
}
