package dev.millrace.hop.transform;

import dev.millrace.api.run.Failure;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.project.Site;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the transforms that would notice that a {@link Store} changes only when the run ends. */
record LateCommits(HopPipeline pipeline) {
  /** Gives a transform the traits of those in its parts. */
  static void lookInto(HopTransform holder, Site site, Parts parts) {
    for (String name : holder.traits.parts) {
      parts
          .find(name, site)
          .ifPresent(
              part -> part.transforms.values().forEach(each -> adopt(each, part, holder.traits)));
    }
  }

  private static void adopt(HopTransform inner, HopPipeline part, Traits holder) {
    holder.written.addAll(inner.traits.written);
    if (inner.traits.written.contains(Store.DATABASES)) {
      // Its rows may come from within the part, where they cannot be held back.
      holder.writtenFirst.add(Store.DATABASES);
    }
    if (!part.justBefore(inner).isEmpty()) {
      holder.committed.addAll(inner.traits.committed);
    }
  }

  /** Refuses a transform that in Hop would find what an earlier one has written. */
  void check(HopTransform reader) {
    if (reader.traits.committed.isEmpty()) {
      return;
    }
    Set<String> earlier = before(reader);
    for (HopTransform writer : pipeline.transforms.values()) {
      Set<Store> changed =
          earlier.contains(writer.name) ? writer.traits.written : writer.traits.writtenFirst;
      if (!writer.equals(reader) && !Collections.disjoint(changed, reader.traits.committed)) {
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
            .filter(
                other -> !other.equals(writer) && other.traits.committed.contains(Store.DATABASES))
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
