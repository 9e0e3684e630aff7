package dev.millrace.engine.workflow;

import static java.util.Objects.requireNonNull;

import dev.millrace.engine.file.FileProgress;
import dev.millrace.engine.file.FileProgress.Need;
import dev.millrace.engine.metrics.ActionReport.Outcome;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells a {@link FileProgress} what one run of a workflow or branch has done, and which actions it
 * has passed by. A load is an action whose pipeline writes, and that is given something by which it
 * could know a listed file. A follower is one that may come after a load, and so may need what that
 * has written.
 */
final class PassedActions {
  private final CheckedWorkflow workflow;
  private final ActionPath path;
  private final FileProgress progress;

  /** Of each action's last turn. */
  private final Map<String, Outcome> outcomes = new HashMap<>();

  /** The check cannot plan a test that uses what an earlier action sets. */
  private final Set<String> tests = new HashSet<>();

  /** Those that may have put the file somewhere without a pipeline, by a copy or by SQL. */
  private final Set<String> users = new HashSet<>();

  private @Nullable Set<String> followers;

  PassedActions(CheckedWorkflow workflow, ActionPath path) {
    this.workflow = workflow;
    this.path = path;
    progress = workflow.host.handed().progress();
  }

  private List<String> pathOf(String action) {
    return path.then(action).names();
  }

  private boolean isLoad(String action) {
    RowTakers.Use use = workflow.takers.useOf(action);
    return use.writes()
        && use.runsPipelines()
        && (progress.isOfOneFile ? use.isGiven() : !use.takes().isEmpty());
  }

  private boolean isFollower(String action) {
    if (followers == null) {
      followers = new HashSet<>();
      for (Map.Entry<String, Set<String>> each : workflow.routes.sequels(any -> true).entrySet()) {
        if (isLoad(each.getKey())) {
          followers.addAll(each.getValue());
        }
      }
    }
    String branch = workflow.definition.branch();
    return followers.contains(action)
        || progress.isFollower(branch == null ? path.names() : pathOf(branch));
  }

  void before(String action, boolean handlesFailure) {
    if (!workflow.host.handed().isEmpty()) {
      for (String each : workflow.takers.withBranches(action)) {
        if (handlesFailure) {
          progress.addHandler(pathOf(each));
        }
        if (isFollower(action)) {
          progress.addFollower(pathOf(each));
        }
      }
    }
  }

  void after(Execution execution, Outcome outcome) {
    String action = execution.action.name();
    outcomes.put(action, outcome);
    if (outcome == Outcome.FALSE || execution.observes()) {
      tests.add(action);
    } else if (workflow.host.handed().isEmpty()) {
      return;
    } else if (outcome != Outcome.SUCCEEDED) {
      progress.addFailure(pathOf(action));
    } else {
      RowTakers.Use use = workflow.takers.useOf(action);
      if (execution.didWork() || execution.notified()) {
        progress.addDeed(pathOf(action), use.isGiven(), execution.didWork());
      }
      if (execution.didWork() && use.isGiven()) {
        users.add(action);
      }
      if (use.writes() && execution.changedData() && !isLoad(action) && isFollower(action)) {
        progress.addSequel(pathOf(action));
      }
    }
  }

  /**
   * Tells of the actions that a run which goes well may come to, and that have not succeeded.
   *
   * @param restart where a retry would go on, which answers for those from there
   */
  void end(@Nullable String restart) {
    if (workflow.host.handed().isEmpty() || workflow.first() >= workflow.routes.size()) {
      return;
    }
    Map<String, Set<String>> sequels =
        workflow.routes.sequels(action -> tests.contains(action) || workflow.observes(action));
    String first = workflow.routes.action(workflow.first()).name();
    for (String action : workflow.routes.names()) {
      if (sequels.containsKey(action)
          && outcomes.get(action) != Outcome.SUCCEEDED
          && isFrom(first, action, sequels)
          && (restart == null || !isFrom(restart, action, sequels))) {
        Need need = needFor(action, sequels);
        if (need != null && !hasStandIn(action, sequels)) {
          progress.addGap(pathOf(action), need);
        }
      }
    }
  }

  private static boolean isFrom(String start, String action, Map<String, Set<String>> sequels) {
    return start.equals(action) || sequels.getOrDefault(start, Set.of()).contains(action);
  }

  private @Nullable Need needFor(String action, Map<String, Set<String>> sequels) {
    RowTakers.Use use = workflow.takers.useOf(action);
    boolean hasFailed = outcomes.get(action) == Outcome.FAILED;
    if (isLoad(action)) {
      // The receipts keep the files for one that takes a listing's rows.
      return progress.isOfOneFile ? Need.ALWAYS : null;
    } else if (use.writes() && isFollower(action)) {
      return hasFailed ? Need.ALWAYS : Need.IF_STAGED;
    } else if (!progress.isOfOneFile || tests.contains(action)) {
      return null;
    } else if (use.writes() && users.stream().anyMatch(user -> isFrom(user, action, sequels))) {
      return Need.IF_UNLOADED;
    }
    return use.isGiven() ? Need.IF_UNUSED : null;
  }

  /**
   * Returns whether another action has written in its place: on the other route of a test, or as
   * its handler. For a pipeline, only one that has read data will do, and not a mere note.
   */
  private boolean hasStandIn(String action, Map<String, Set<String>> sequels) {
    boolean hasFailed = outcomes.get(action) == Outcome.FAILED;
    for (Map.Entry<String, Outcome> each : outcomes.entrySet()) {
      String other = each.getKey();
      if (each.getValue() != Outcome.SUCCEEDED || !workflow.takers.useOf(other).writes()) {
        continue;
      }
      boolean hasLoaded =
          workflow.takers.withBranches(other).stream()
              .anyMatch(inner -> progress.hasLoaded(pathOf(inner)));
      if (sequels.containsKey(other)) {
        if (!isFrom(action, other, sequels)
            && !isFrom(other, action, sequels)
            && (hasLoaded || !workflow.takers.useOf(action).runsPipelines())) {
          return true;
        }
      } else if (hasFailed
          && hasLoaded
          && requireNonNull(workflow.routes.sequels(any -> true).get(action)).contains(other)) {
        return true;
      }
    }
    return false;
  }
}
