package dev.millrace.soak;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** What goes wrong in a run. */
enum Fault {
  NONE(false),
  PLUGIN_THROWS(false),
  PLUGIN_PAUSES(false),
  PLUGIN_HANGS(false),
  CANCEL(false),
  FULL_DISK(false),
  SPILL_UNREADABLE(false),
  SPILL_TRUNCATED(false),
  SPILL_CORRUPTED(false),
  SIGKILL(true),
  SIGTERM(true),
  TINY_HEAP(true),
  ULIMIT(true),
  // In these, two runs load tables at once, and the fault is meant for one of them.
  OVERLAP(false, true),
  OVERLAP_THROWS(false, true),
  OVERLAP_CANCEL(false, true),
  KILLED_CONNECTION(false, true),
  OVERLAP_SIGKILL(true, true),

  /** Processes that append a table's new rows to another get {@code kill -9}. */
  INCREMENTAL_SIGKILL(true, true),

  /** The same, for a workflow that appends each new file of a listing. */
  LISTING_SIGKILL(true, true),

  /** Only a change of plan, which must not show in the answer. */
  OPTIMISER(false);

  /** A process costs as much as a hundred runs in this one. */
  private static final int RUNS_FOR_EACH_PROCESS = 100;

  final boolean needsProcess;

  final boolean needsTables;

  Fault(boolean needsProcess) {
    this(needsProcess, false);
  }

  Fault(boolean needsProcess, boolean needsTables) {
    this.needsTables = needsTables;
    this.needsProcess = needsProcess;
  }

  /** Seeds take the faults in turns, so that a short range has them all. */
  static Fault of(long seed, boolean tables) {
    boolean process = seed % RUNS_FOR_EACH_PROCESS == 0;
    List<Fault> faults =
        Arrays.stream(values())
            .filter(fault -> fault.needsProcess == process && fault.needsTables == tables)
            .filter(
                fault -> !List.of(OPTIMISER, INCREMENTAL_SIGKILL, LISTING_SIGKILL).contains(fault))
            .toList();
    return faults.get(Math.floorMod(process ? seed / RUNS_FOR_EACH_PROCESS : seed, faults.size()));
  }

  boolean needsSpill() {
    return this == SPILL_UNREADABLE || this == SPILL_TRUNCATED || this == SPILL_CORRUPTED;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
