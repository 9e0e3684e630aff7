package dev.millrace.engine.file;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The threads of one parallel branch of a workflow: its own, and all that those start. */
public final class BranchThreads {
  private static final ThreadLocal<@Nullable BranchThreads> CURRENT =
      new InheritableThreadLocal<>();

  final @Nullable BranchThreads outer;

  /** Counts what it has done that must not be done twice, as {@link HandedFiles} does for all. */
  final AtomicLong work = new AtomicLong();

  private final long shares;

  private BranchThreads(@Nullable BranchThreads outer, int branches) {
    this.outer = outer;
    shares = (outer == null ? 1 : outer.shares) * branches;
  }

  /** Starts one of some branches that run at once. */
  public static Thread start(String name, int branches, Runnable work) {
    BranchThreads branch = new BranchThreads(current(), branches);
    Thread thread =
        new Thread(
            () -> {
              CURRENT.set(branch);
              work.run();
            },
            name);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }

  static @Nullable BranchThreads current() {
    return CURRENT.get();
  }

  /** Returns the part of the run's memory that is for this thread's branch. */
  public static long shareOf(long memory) {
    BranchThreads branch = current();
    return branch == null ? memory : Math.max(1, memory / branch.shares);
  }

  /** Returns whether this thread is in it, or in a branch inside it. */
  boolean isAround() {
    BranchThreads branch = current();
    while (branch != null && !branch.equals(this)) {
      branch = branch.outer;
    }
    return branch != null;
  }
}
