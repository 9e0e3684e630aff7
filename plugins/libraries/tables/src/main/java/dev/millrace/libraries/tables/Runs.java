package dev.millrace.libraries.tables;

import dev.millrace.api.data.Batch;
import dev.millrace.api.run.Context;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The results of one pass, on disk: for each exit, a tape in position order. */
final class Runs {
  private final Disk disk;
  private final Map<Exit, Tape> tapes = new LinkedHashMap<>();

  /** Where results go: to the engine, or to the runs of a pass. */
  @FunctionalInterface
  interface Target {
    void send(Exit exit, Batch batch) throws IOException;
  }

  Runs(Disk disk) {
    this.disk = disk;
  }

  void add(Exit exit, Batch batch) throws IOException {
    tapes.computeIfAbsent(exit, absent -> new Tape(disk)).add(batch);
  }

  void flush() throws IOException {
    for (Tape tape : tapes.values()) {
      tape.flush();
    }
  }

  static void merge(List<Runs> all, Context context, Target target) throws IOException {
    // Rejected rows go first, since one of them may end the run.
    Map<Exit, List<Tape>> byOutlet = new LinkedHashMap<>();
    byOutlet.put(new Exit.Errors(), new ArrayList<>());
    for (Runs runs : all) {
      runs.tapes.forEach(
          (exit, tape) -> byOutlet.computeIfAbsent(exit, absent -> new ArrayList<>()).add(tape));
    }
    for (Map.Entry<Exit, List<Tape>> entry : byOutlet.entrySet()) {
      TapeMerge.run(entry.getValue(), context, batch -> target.send(entry.getKey(), batch));
    }
  }
}
