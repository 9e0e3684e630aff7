package dev.millrace.hop.workflows;

import dev.millrace.api.Refusal;
import dev.millrace.api.foreign.Untranslatable;
import dev.millrace.hop.action.ActionTranslator;
import dev.millrace.hop.file.ByName;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.transform.Settings;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The actions of a Hop workflow that can run, with every option read. */
final class HopWorkflow {
  final Site site;
  final Effects effects;
  final String description;
  final HopAction start;
  final Set<HopAction> actions = new LinkedHashSet<>();

  /**
   * For each variable on whose present value the translation depends, the first action that does.
   */
  final Map<String, HopAction> fixers = new LinkedHashMap<>();

  private final List<Untranslatable.Flaw> flaws = new ArrayList<>();

  /**
   * Reads one, or throws {@link Untranslatable}.
   *
   * @param early whether variables may not have their values yet
   */
  HopWorkflow(Options root, Site site, boolean early) {
    this.site = site;
    effects = new Effects(Site.parametersIn(root).keySet());
    description = root.text("description");
    start = connect(root);
    Deque<HopAction> due = new ArrayDeque<>(List.of(start));
    while (!due.isEmpty()) {
      HopAction action = due.remove();
      if (actions.add(action)) {
        read(action, early);
        due.addAll(action.following());
      }
    }
    // The rest is about history, logging and the editor, or cannot be reached.
    root.ignore(
        "actions",
        "hops",
        "notepads",
        "attributes",
        "extended_description",
        "workflow_version",
        "workflow_status",
        "created_user",
        "created_date",
        "modified_user",
        "modified_date",
        "pass_batchid",
        "directory");
    try {
      root.refuseUnread();
    } catch (Unsupported refusal) {
      flaws.add(new Untranslatable.Flaw(root.line(), "the workflow: " + refusal.getMessage()));
    }
    if (!flaws.isEmpty()) {
      flaws.sort(Comparator.comparingInt(Untranslatable.Flaw::line));
      throw new Untranslatable(flaws);
    }
  }

  /** Returns the start. */
  private HopAction connect(Options root) {
    ByName<HopAction> named = new ByName<>();
    for (Options options : root.all("actions/action")) {
      HopAction action = new HopAction(options);
      if (!named.add(action.name, action)) {
        flaw(action, "two actions have this name");
      }
    }
    for (Options hop : root.all("hops/hop")) {
      String start = hop.text("from");
      String end = hop.text("to");
      HopAction from = named.find(start).orElse(null);
      HopAction to = named.find(end).orElse(null);
      if (!hop.flag("enabled", true)) {
        continue;
      }
      if (from == null || to == null) {
        site.noteLooseHop(start, end);
      } else {
        to.before.add(from);
        from.hops.add(
            new HopAction.Hop(to, hop.flag("unconditional"), hop.flag("evaluation", true)));
      }
    }
    return named.all().stream()
        .filter(action -> action.is("SPECIAL"))
        .findFirst()
        .orElseThrow(
            () -> new Untranslatable(root.line(), "the workflow has no Start action; add one"));
  }

  private void read(HopAction action, boolean early) {
    try {
      action.read(site, effects);
    } catch (Unsupported refusal) {
      flaw(action, refusal.getMessage());
    } catch (Refusal refusal) {
      // As in a native workflow, a fault that the user has a handler for is left for the run.
      if (action.canFail() && !action.next(false).isEmpty()) {
        site.notices().add(action.name + " will fail: " + refusal.getMessage());
        action.steps =
            List.of(
                new ActionTranslator.NativeAction(
                    "abort", Settings.with("message", refusal.getMessage())));
      } else if (!early) {
        flaw(action, refusal.getMessage());
      }
    }
    site.variables().fixedValues().keySet().forEach(name -> fixers.putIfAbsent(name, action));
  }

  private void flaw(HopAction action, @Nullable String message) {
    flaws.add(new Untranslatable.Flaw(action.options.line(), action.name + ": " + message));
  }

  /** Returns the files that it runs, by the present values of its variables. */
  List<Path> calls() {
    return effects.files.stream().map(site.variables()::peekPath).toList();
  }
}
