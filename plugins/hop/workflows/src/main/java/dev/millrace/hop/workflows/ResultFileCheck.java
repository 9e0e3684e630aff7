package dev.millrace.hop.workflows;

import dev.millrace.api.Refusal;
import dev.millrace.api.foreign.Untranslatable;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.action.ActionTranslator.NativeAction;
import dev.millrace.hop.action.ResultFiles;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.XmlFile;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.PipelineFile;
import dev.millrace.hop.workflows.files.PipelineResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Sees to it that an action which reads {@linkplain ResultFiles the result's file names} gets those
 * that Hop would give it, or else refuses the workflow.
 */
final class ResultFileCheck {
  /**
   * What an action, or a file with all that it runs, does with the names.
   *
   * @param reads whether it depends on those that it is given
   * @param doubt why they may differ from Hop's after it, or else empty
   * @param unseen whether it runs a file that only the run can name
   */
  private record Use(boolean reads, boolean changes, String doubt, boolean unseen) {
    static final Use NONE = new Use(false, false, "", false);

    Use and(Use other) {
      return new Use(
          reads || other.reads,
          changes || other.changes,
          doubt.isEmpty() ? other.doubt : doubt,
          unseen || other.unseen);
    }

    Use doubting(String why) {
      return and(new Use(false, false, why, false));
    }
  }

  private static final Pattern MENTION = Pattern.compile("(\\$\\{|:)" + ResultFiles.NAME);

  private final HopWorkflow workflow;
  private final Map<Path, Use> files;
  private final Map<HopAction, Use> uses = new LinkedHashMap<>();
  private final Set<HopAction> clearing = new HashSet<>();

  /** The actions whose failure leaves the names as Hop's would. */
  private final Set<HopAction> exactInFailure = new HashSet<>();

  private ResultFileCheck(HopWorkflow workflow, Map<Path, Use> files) {
    this.workflow = workflow;
    this.files = files;
  }

  /** Adds the steps that a workflow needs for this, or throws {@link Untranslatable}. */
  static HopWorkflow applied(HopWorkflow workflow) {
    Use unused = new ResultFileCheck(workflow, new HashMap<>()).apply();
    return workflow;
  }

  private Use apply() {
    workflow.actions.forEach(action -> uses.put(action, useOf(action)));
    workflow.actions.forEach(this::listAround);
    Use all = Use.NONE;
    for (HopAction action : workflow.actions) {
      Use use = use(action);
      all = all.and(use).and(doubt(action.following(), use.doubt()));
      if (use.changes()
          && !exactInFailure.contains(action)
          && action.canFail()
          && !action.next(false).isEmpty()) {
        all = all.and(doubt(action.next(false), action.name + " hands on none when it fails"));
      }
      for (List<HopAction> branches : List.of(action.next(true), action.next(false))) {
        for (HopAction branch : branches.size() > 1 ? branches : List.<HopAction>of()) {
          if (reached(List.of(branch), false).stream().anyMatch(each -> use(each).changes())) {
            List<HopAction> others =
                branches.stream().filter(other -> !other.equals(branch)).toList();
            all = all.and(doubt(others, "another branch after " + action.name + " changes them"));
          }
        }
      }
    }
    return new Use(isRead(List.of(workflow.start)), all.changes(), all.doubt(), all.unseen());
  }

  private Use use(HopAction action) {
    return uses.getOrDefault(action, Use.NONE);
  }

  private boolean isRead(List<HopAction> from) {
    return reached(from, true).stream().anyMatch(each -> use(each).reads());
  }

  /** Refuses the readers from some actions on, and returns what a caller must know. */
  private Use doubt(List<HopAction> from, String why) {
    if (why.isEmpty()) {
      return Use.NONE;
    }
    boolean lasts = false;
    for (HopAction action : reached(from, true)) {
      if (use(action).reads()) {
        throw new Untranslatable(
            action.options.line(), action.name + ": " + ResultFiles.unknown(why));
      } else if (use(action).unseen() && !action.steps.get(0).sets().contains(ResultFiles.NAME)) {
        precede(action, ResultFiles.spoiling(why));
      }
      lasts |= action.next(true).isEmpty() && !action.is("ABORT");
    }
    return lasts ? Use.NONE.doubting(why) : Use.NONE;
  }

  private Set<HopAction> reached(List<HopAction> from, boolean untilCleared) {
    Set<HopAction> reached = new LinkedHashSet<>();
    for (Deque<HopAction> due = new ArrayDeque<>(from); !due.isEmpty(); ) {
      HopAction action = due.remove();
      if (!(untilCleared && clearing.contains(action)) && reached.add(action)) {
        due.addAll(action.following());
      }
    }
    return reached;
  }

  private static void precede(HopAction action, NativeAction step) {
    action.steps = Stream.concat(Stream.of(step), action.steps.stream()).toList();
  }

  private Use useOf(HopAction action) {
    if (!action.calls.isEmpty() && action.options.flag("clear_files")) {
      precede(action, ResultFiles.clearing());
    }
    if (action.is("ADD_RESULT_FILENAMES")
        && action.options.all("fields/field").size() == 1
        && !action.options.flag("arg_from_previous")
        && !action.options.flag("delete_all_before")) {
      exactInFailure.add(action);
    }
    Use use = Use.NONE;
    for (NativeAction step : action.steps) {
      boolean sets = step.sets().contains(ResultFiles.NAME);
      boolean mentions = MENTION.matcher(String.valueOf(Live.written(step.with()))).find();
      if (sets && !mentions) {
        clearing.add(action);
      }
      use = use.and(new Use(mentions && !sets, sets, "", false));
    }
    for (String file : action.calls) {
      Use callee =
          Collections.disjoint(Variables.namesIn(file), workflow.effects.variables.keySet())
              ? useOf(workflow.site.variables().peekPath(file))
              : unseen(action.name);
      boolean repeats = action.options.flag("exec_per_row") || action.is("REPEAT");
      use =
          use.and(
              repeats && callee.changes()
                  ? callee.doubting(action.name + " changes them in several runs")
                  : callee);
    }
    return !action.calls.isEmpty() && action.options.flag("set_logfile")
        ? use.doubting(action.name + " writes no log file to add to them")
        : use;
  }

  private static Use unseen(String subject) {
    return new Use(false, false, "only the run can tell what " + subject + " adds to them", true);
  }

  private Use useOf(Path written) {
    Path file = written.toAbsolutePath().normalize();
    Use known = files.putIfAbsent(file, Use.NONE);
    if (known != null) {
      return known;
    }
    Use use;
    try {
      use =
          file.toString().endsWith(".hwf")
              ? new ResultFileCheck(new WorkflowFile(file).read(workflow.site.terms(), true), files)
                  .apply()
              : useOfPipeline(file);
    } catch (IOException | Untranslatable | Refusal reportedWhenItIsChecked) {
      // It fails, or is one that an earlier action writes.
      use = Use.NONE.doubting(file.getFileName() + " cannot be checked now");
    }
    files.put(file, use);
    return use;
  }

  private Use useOfPipeline(Path file) throws IOException {
    PipelineResult result = new PipelineResult(XmlFile.read(file, "pipeline").parse());
    String name = String.valueOf(file.getFileName());
    Use use = beyondAdders(file, result);
    return result
        .adder()
        .map(
            adder ->
                use.doubting(
                    "%s in %s adds files that only the run can tell"
                        .formatted(Failure.quote(adder), name)))
        .orElse(use);
  }

  private Use beyondAdders(Path file, PipelineResult result) throws IOException {
    long setters = result.count("FilesToResult");
    String name = String.valueOf(file.getFileName());
    Use use =
        new Use(
            result.count("FilesFromResult") > 0,
            setters > 0,
            setters > 1 ? name + " sets them twice" : "",
            false);
    if (result.count(".*Executor|.*Mapping|MetaInject") > 0) {
      for (Path called : new PipelineFile(file).precheck(workflow.site.terms()).calls()) {
        Use callee = useOf(called);
        use =
            use.and(
                callee.changes() ? callee.doubting("what " + name + " runs changes them") : callee);
      }
    }
    return use;
  }

  /** Lists a pipeline's files around its run, if a later action needs them and that can be done. */
  private void listAround(HopAction action) {
    Options options = action.options;
    if (!action.is("PIPELINE")
        || action.calls.isEmpty()
        || use(action).doubt().isEmpty()
        || use(action).unseen()
        || use(action).reads()
        || action.timeoutMillis > 0
        || options.flag("exec_per_row")
        || options.flag("set_logfile")
        || !isRead(action.following())) {
      return;
    }
    Path file = workflow.site.variables().peekPath(action.calls.get(0));
    Set<String> passed = new HashSet<>();
    options.all("parameters/parameter").forEach(parameter -> passed.add(parameter.text("name")));
    try {
      PipelineResult result = new PipelineResult(XmlFile.read(file, "pipeline").parse());
      Use rest = beyondAdders(file, result);
      result
          .around(action.steps, passed, workflow.site)
          .ifPresent(
              steps -> {
                action.steps = steps;
                if (result.onlyLists() && !rest.changes()) {
                  exactInFailure.add(action);
                }
                uses.put(action, rest.and(new Use(false, true, "", false)));
              });
    } catch (IOException | Untranslatable | Refusal theDoubtStands) {
      // The reader is refused.
    }
  }
}
