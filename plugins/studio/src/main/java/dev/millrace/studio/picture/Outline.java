package dev.millrace.studio.picture;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The part of a plan's JSON that is drawn: the file as it is written. */
record Outline(List<Step> steps, List<Link> links) {
  /** An action has a role if a run starts with it, or if it handles the workflow's failure. */
  record Step(
      String name,
      String type,
      @Nullable String copies,
      @Nullable String role,
      @Nullable Point at) {}

  /**
   * A hop, or a route.
   *
   * @param output for a route, its key
   * @param send null unless the output has several readers
   * @param order from 1, if the target takes the hops of this input one by one
   */
  record Link(
      String source,
      String output,
      String target,
      String input,
      @Nullable String send,
      boolean partitioned,
      @Nullable Integer order) {
    boolean isForFailures() {
      return output.equals("errors") || output.equals("on-failure");
    }

    /** Returns the names of its icons. */
    List<String> marks() {
      return Stream.of(
              Map.of("errors", "error", "on-failure", "failure", "on-success", "success")
                  .get(output),
              "distribute".equals(send) ? null : send,
              partitioned ? "partition" : null)
          .filter(Objects::nonNull)
          .toList();
    }

    String label() {
      return Stream.of(output, input, order == null ? "" : "#" + order)
          .filter(name -> !List.of("", "main", "errors", "on-success", "on-failure").contains(name))
          .collect(joining(" → "));
    }
  }
}
