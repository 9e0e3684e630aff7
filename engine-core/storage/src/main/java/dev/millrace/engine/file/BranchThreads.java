package dev.millrace.engine.file;

import dev.millrace.api.run.Failure;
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

  /** The turn of the parallel action, in all its attempts. */
  private final Object group;

  private final String first;

  private BranchThreads(@Nullable BranchThreads outer, Object group, String first, int branches) {
    this.outer = outer;
    this.group = group;
    this.first = first;
    shares = (outer == null ? 1 : outer.shares) * branches;
  }

  /** Starts one of a group's branches that run at once. It goes by its first action. */
  public static Thread start(Object group, String first, int branches, Runnable work) {
    BranchThreads branch = new BranchThreads(current(), group, first, branches);
    Thread thread =
        new Thread(
            () -> {
              CURRENT.set(branch);
              work.run();
            },
            group + " > " + first);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }

  static @Nullable BranchThreads current() {
    return CURRENT.get();
  }

  public static boolean isInBranch() {
    return current() != null;
  }

  /** Returns the part of the run's memory that is for this thread's branch. */
  public static long shareOf(long memory) {
    BranchThreads branch = current();
    return branch == null ? memory : Math.max(1, memory / branch.shares);
  }

  /** Returns why two branches cannot both run a pipeline that hands on new rows. */
  public static String sameListing(String branch, String other, String listing) {
    return "the branches that start at \"%s\" and \"%s\" both take what is new from %s, which has one position. Run it once before the branches, and let each take its rows. Or give each its own position: pass it a parameter in which they differ, and name that at the top of its file, as in `state: ${TARGET}.yaml`"
        .formatted(branch, other, listing);
  }

  /** Throws if this thread runs beside it, and so cannot share a listing that it has run. */
  void checkNotBeside(String listing) {
    for (BranchThreads one = this; one != null; one = one.outer) {
      for (BranchThreads other = current(); other != null; other = other.outer) {
        if (one.group.equals(other.group) && !one.first.equals(other.first)) {
          throw new Failure(sameListing(one.first, other.first, listing));
        }
      }
    }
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
