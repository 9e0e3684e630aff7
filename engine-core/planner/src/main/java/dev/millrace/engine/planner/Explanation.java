package dev.millrace.engine.planner;

import static java.util.stream.Collectors.joining;

import dev.millrace.api.Work;
import dev.millrace.api.data.Field;
import dev.millrace.api.key.SortKey;
import dev.millrace.engine.definition.SendReader;
import dev.millrace.engine.file.Folder;
import dev.millrace.engine.plan.Demand;
import dev.millrace.engine.plan.Hop;
import dev.millrace.engine.plan.PlannedInput;
import dev.millrace.engine.plan.PlannedOutput;
import dev.millrace.engine.plan.PlannedTransform;
import dev.millrace.engine.plan.ResolvedPlan;
import dev.millrace.engine.plan.Send;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A plan in words. */
public final class Explanation {
  private Explanation() {}

  /** Returns the plan as {@code explain} prints it. */
  public static String of(ResolvedPlan plan) {
    StringBuilder text = new StringBuilder();
    for (PlannedTransform transform : plan.transforms()) {
      text.append(transform.name()).append(": ").append(transform.type()).append('\n');
      details(transform, plan).forEach(line -> text.append("  ").append(line).append('\n'));
      text.append('\n');
    }
    List<String> effects = new ArrayList<>();
    for (PlannedTransform transform : plan.transforms()) {
      transform.effects().sideEffects().forEach(each -> effects.add(transform.name() + " " + each));
      if (transform.plan().hasOwnTransactions()) {
        effects.add(transform.name() + " can run files that commit on their own");
      }
    }
    text.append(
        effects.isEmpty()
            ? "A failed run leaves nothing behind.\n"
            : "A failed run cannot take back:\n  " + String.join("\n  ", effects) + "\n");
    return text.toString();
  }

  /** Returns a line for each thing that is allowed, but may not be what the user meant. */
  public static List<String> notices(ResolvedPlan plan) {
    List<String> notices = new ArrayList<>();
    for (PlannedTransform transform : plan.transforms()) {
      if (transform.options().maxErrors() != null && !plan.isRead(transform.errors())) {
        notices.add(
            "Nothing reads %s, so its first bad row ends the run in spite of max-errors."
                .formatted(transform.errors().reference()));
      }
      for (PlannedOutput output : transform.outputs()) {
        if (isDistributedUnasked(output, transform, plan)) {
          notices.add(
              "The rows of %s are distributed in turns to %s; for each to get every row, add %s."
                  .formatted(
                      output.reference(),
                      names(plan.dealtHopsOf(output)),
                      sendToAdd(output, transform, "copy")));
        }
      }
    }
    return notices;
  }

  private static List<String> details(PlannedTransform transform, ResolvedPlan plan) {
    List<String> lines = new ArrayList<>();
    if (transform.addedBecause() != null) {
      lines.add("added by the planner: " + transform.addedBecause());
    }
    String copies =
        switch (transform.copyRule().choice()) {
          case GIVEN, DEFAULT -> "" + transform.copies();
          case AT_START -> transform.copies() + " (auto)";
          case DURING_RUN -> "auto, added during the run while they help";
        };
    lines.add(
        "copies: "
            + copies
            + (transform.copies() > 1 || transform.isTuned() ? "; " + dealing(transform) : ""));
    for (PlannedInput input : transform.inputs()) {
      boolean main = input.role().equals(PlannedInput.MAIN);
      List<String> key = input.key();
      String line =
          (main ? "from: " : "from (" + input.role() + "): ")
              + (input.handle().isShare() ? "each copy of " : "")
              + input.handle().name()
              + (input.hops().size() < 2
                  ? ""
                  : input.takesHopsInOrder()
                      ? ", as rejects, one after another"
                      : ", interleaved as rows arrive")
              + (key == null ? "" : ", partitioned by " + key);
      if (!lines.contains(line)) {
        lines.add(line);
      }
    }
    transform.effects().files().forEach(destination -> lines.add("writes: " + destination.name()));
    transform
        .effects()
        .folders()
        .forEach(folder -> lines.add("writes files in: " + ((Folder) folder).name()));
    for (PlannedOutput output : transform.outputs()) {
      if (output.equals(transform.main())) {
        lines.addAll(details(output, transform.sendOf(output), plan));
      } else if (plan.isRead(output)
          || !List.of(PlannedOutput.ERRORS, PlannedOutput.CALLER).contains(output.name())) {
        lines.add("output " + output.name() + ":");
        details(output, transform.sendOf(output), plan).forEach(line -> lines.add("  " + line));
      }
    }
    return lines;
  }

  private static List<String> details(PlannedOutput output, Send send, ResolvedPlan plan) {
    List<String> lines = new ArrayList<>();
    lines.add(
        "fields: "
            + output.fields().stream().map(Field::toString).collect(joining(", ", "{", "}")));
    if (!output.order().isEmpty()) {
      lines.add("order: " + output.order().stream().map(SortKey::toString).collect(joining(", ")));
    }
    if (plan.isRead(output)) {
      lines.addAll(savings(output, plan));
    }
    List<Hop> readers = plan.readersOf(output);
    List<Hop> dealt = plan.dealtHopsOf(output);
    if (areSeveral(dealt)) {
      String how = send == Send.BALANCE ? "each row to one that is idle" : "distributed in turns";
      lines.add("to: " + names(dealt) + "; " + how);
      List<Hop> others = readers.stream().filter(hop -> hop.rejects() != null).toList();
      if (!others.isEmpty()) {
        lines.add("to: " + names(others) + "; every row, as rejects");
      }
    } else if (areSeveral(readers)) {
      lines.add("to: " + names(readers) + "; copied to each");
    } else if (plan.isRead(output)) {
      lines.add("to: " + readers.get(0).reader());
    }
    return lines;
  }

  /** Returns what the optimiser has spared. A field is named where it is first left out. */
  private static List<String> savings(PlannedOutput output, ResolvedPlan plan) {
    Demand demand = plan.demandOn(output);
    Set<String> dropped = new HashSet<>(demand.unused());
    plan.ownerOf(output)
        .hops()
        .forEach(hop -> dropped.removeAll(plan.demandOn(hop.from()).unused()));
    List<String> lines = new ArrayList<>();
    if (!dropped.isEmpty()) {
      Stream<String> names = output.fields().stream().map(Field::name);
      lines.add("skips unused fields: " + names.filter(dropped::contains).collect(joining(", ")));
    }
    for (Demand.Pushed pushed : demand.conditions()) {
      lines.add(
          "%s from %s: %s"
              .formatted(
                  pushed.use() == Demand.Use.OFFER
                      ? "may skip rows by a filter"
                      : "filter moved here",
                  pushed.owner().name(),
                  pushed.condition().text()));
    }
    if (demand.rows() < Long.MAX_VALUE) {
      lines.add("only the first " + demand.rows() + " rows are needed");
    }
    return lines;
  }

  private static String dealing(PlannedTransform transform) {
    Work work = transform.plan().work();
    if (transform.isPartitioned()) {
      return "rows with equal keys go to the same copy";
    } else if (work instanceof Work.InShares) {
      return "each gets a share of the rows, dealt in turns";
    } else if (work instanceof Work.ToSink) {
      return "they encode rows at the same time, and one writer keeps the order";
    }
    return "a free copy takes the next rows, and their order is kept";
  }

  static boolean isDistributedUnasked(
      PlannedOutput output, PlannedTransform transform, ResolvedPlan plan) {
    return transform.options().sendOf(output.name()) == null
        && areSeveral(plan.dealtHopsOf(output));
  }

  /** Returns what to write, in quotes, for an output of which the file says nothing. */
  static String sendToAdd(PlannedOutput output, PlannedTransform transform, String way) {
    return transform.options().send() == null
        ? "\"send: %s\"".formatted(way)
        : "\"%s: %s\" under send".formatted(SendReader.keyOf(output), way);
  }

  private static boolean areSeveral(List<Hop> readers) {
    return readers.size() > 1 && readers.get(0).share() == Hop.WHOLE;
  }

  private static String names(List<Hop> readers) {
    return readers.stream().map(Hop::reader).collect(joining(", "));
  }
}
