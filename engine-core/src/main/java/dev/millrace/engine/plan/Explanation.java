package dev.millrace.engine.plan;

import static java.util.stream.Collectors.joining;

import dev.millrace.api.Work;
import dev.millrace.api.data.Field;
import dev.millrace.api.key.SortKey;
import dev.millrace.engine.definition.Send;
import dev.millrace.engine.definition.TransformDefinition;
import java.util.ArrayList;
import java.util.List;

/** A plan in words. */
public final class Explanation {
  private Explanation() {}

  /** Returns the plan as {@code explain} prints it. */
  public static String of(List<PlannedTransform> plan) {
    StringBuilder text = new StringBuilder();
    for (PlannedTransform transform : plan) {
      text.append(transform.name()).append(": ").append(transform.type()).append('\n');
      details(transform).forEach(line -> text.append("  ").append(line).append('\n'));
      text.append('\n');
    }
    List<String> effects =
        plan.stream()
            .flatMap(each -> each.sideEffects().stream().map(effect -> each.name() + " " + effect))
            .toList();
    text.append(
        effects.isEmpty()
            ? "A failed run leaves nothing behind.\n"
            : "A failed run cannot take back:\n  " + String.join("\n  ", effects) + "\n");
    return text.toString();
  }

  /** Returns a line for each thing that is allowed, but may not be what the user meant. */
  public static List<String> notices(List<PlannedTransform> plan) {
    List<String> notices = new ArrayList<>();
    for (PlannedTransform transform : plan) {
      if (transform.definition().keys().maxErrors() != null
          && transform.errors().readers().isEmpty()) {
        notices.add(
            "Nothing reads %s, so its first bad row ends the run in spite of max-errors."
                .formatted(transform.errors().reference()));
      }
      for (PlannedOutput output : transform.outputs()) {
        if (transform.definition().keys().send() == null && hasSeveralReaders(output)) {

          notices.add(
              "The rows of %s are distributed in turns to %s; for each to get every row, add \"send: copy\"."
                  .formatted(output.reference(), readers(output)));
        }
      }
    }
    return notices;
  }

  private static List<String> details(PlannedTransform transform) {
    List<String> lines = new ArrayList<>();
    if (transform.addedBecause() != null) {
      lines.add("added by the planner: " + transform.addedBecause());
    }
    String copies =
        switch (transform.copyRule().choice()) {
          case GIVEN -> "" + transform.copies();
          case AT_START -> transform.copies() + " (auto)";
          case DURING_RUN -> "auto, added during the run while they help";
        };
    lines.add(
        "copies: "
            + copies
            + (transform.copies() > 1 || transform.isTuned() ? "; " + dealing(transform) : ""));
    for (PlannedInput input : transform.inputs()) {
      boolean main = input.role().equals(TransformDefinition.MAIN);
      List<String> key = transform.partitions().get(input);
      String line =
          (main ? "from: " : "from (" + input.role() + "): ")
              + (input.isShare() ? "each copy of " : "")
              + input.name()
              + (input.hops().size() > 1 ? ", interleaved as rows arrive" : "")
              + (key == null ? "" : ", partitioned by " + key);
      if (!lines.contains(line)) {
        lines.add(line);
      }
    }
    transform.destinations().forEach(destination -> lines.add("writes: " + destination.name()));
    transform.folders().forEach(folder -> lines.add("writes files in: " + folder.name()));
    for (PlannedOutput output : transform.outputs()) {
      if (output.equals(transform.main())) {
        lines.addAll(details(output, transform.send()));
      } else if (!output.equals(transform.errors()) || !output.readers().isEmpty()) {
        lines.add("output " + output.name() + ":");
        details(output, transform.send()).forEach(line -> lines.add("  " + line));
      }
    }
    return lines;
  }

  private static List<String> details(PlannedOutput output, Send send) {
    List<String> lines = new ArrayList<>();
    lines.add(
        "fields: "
            + output.fields().stream().map(Field::toString).collect(joining(", ", "{", "}")));
    if (!output.order().isEmpty()) {
      lines.add("order: " + output.order().stream().map(SortKey::toString).collect(joining(", ")));
    }
    if (hasSeveralReaders(output)) {
      lines.add(
          "to: "
              + readers(output)
              + switch (send) {
                case DISTRIBUTE -> "; distributed in turns";
                case COPY -> "; copied to each";
                case BALANCE -> "; each row to one that is idle";
              });
    } else if (!output.readers().isEmpty()) {
      lines.add("to: " + output.readers().get(0).reader());
    }
    return lines;
  }

  private static String dealing(PlannedTransform transform) {
    Work work = transform.plan().work();
    if (!transform.partitions().isEmpty()) {
      return "rows with equal keys go to the same copy";
    } else if (work instanceof Work.InShares) {
      return "each gets a share of the rows, dealt in turns";
    } else if (work instanceof Work.ToSink) {
      return "they encode rows at the same time, and one writer keeps the order";
    }
    return "a free copy takes the next rows, and their order is kept";
  }

  static boolean distributesUnasked(PlannedTransform transform) {
    return transform.definition().keys().send() == null
        && transform.outputs().stream().anyMatch(Explanation::hasSeveralReaders);
  }

  private static boolean hasSeveralReaders(PlannedOutput output) {
    return output.readers().size() > 1 && output.readers().get(0).share() == Hop.WHOLE;
  }

  private static String readers(PlannedOutput output) {
    return output.readers().stream().map(Hop::reader).collect(joining(", "));
  }
}
