package dev.millrace.hop.transform;

import dev.millrace.api.run.Failure;
import dev.millrace.hop.file.Unsupported;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the transforms that would notice that a {@link Store} changes only when the run ends. */
record LateCommits(HopPipeline pipeline) {
  /** Refuses a transform that in Hop would find what an earlier one has written. */
  void check(HopTransform reader) {
    if (reader.traits.committed.isEmpty()) {
      return;
    }
    Set<String> earlier = before(reader);
    for (HopTransform writer : pipeline.transforms.values()) {
      if ((writer.traits.writesFirst || earlier.contains(writer.name))
          && !Collections.disjoint(writer.traits.written, reader.traits.committed)) {
        throw new Unsupported(
            "running after %s, whose changes appear only when the pipeline ends,"
                .formatted(Failure.quote(writer.name)),
            "put the two in actions of a workflow");
      }
    }
  }

  /**
   * Returns the transforms that must end before a writer gets rows. They reach its database outside
   * the run's transaction, and would wait for ever for its locks.
   */
  List<String> awaitedBy(HopTransform writer) {
    return !writer.traits.written.contains(Store.DATABASES)
        ? List.of()
        : pipeline.transforms.values().stream()
            .filter(other -> other.traits.committed.contains(Store.DATABASES))
            .map(other -> other.name)
            .toList();
  }

  private Set<String> before(HopTransform last) {
    Set<String> found = new HashSet<>();
    Deque<String> due = new ArrayDeque<>(pipeline.justBefore(last));
    while (!due.isEmpty()) {
      HopTransform next = pipeline.transforms.get(due.remove());
      if (next != null && found.add(next.name)) {
        due.addAll(pipeline.justBefore(next));
      }
    }
    return found;
  }
}
