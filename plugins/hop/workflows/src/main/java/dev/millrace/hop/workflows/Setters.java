package dev.millrace.hop.workflows;

import dev.millrace.api.Refusal;
import dev.millrace.api.call.Reach;
import dev.millrace.api.foreign.Translating;
import dev.millrace.api.foreign.Untranslatable;
import dev.millrace.hop.action.ResultFiles;
import dev.millrace.hop.project.Project;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.PipelineFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the variables that may be set while a workflow runs, by it or by the files below it. */
final class Setters {
  private static final ThreadLocal<Set<Path>> READING = ThreadLocal.withInitial(HashSet::new);

  private final Translating terms;
  private final Map<Path, Map<String, Reach>> seen = new HashMap<>();

  private Setters(Translating terms) {
    this.terms = terms;
  }

  /** Refuses a workflow whose translation would hold only until such a variable is set. */
  static void refuseFixed(HopWorkflow workflow) {
    if (workflow.fixers.isEmpty()) {
      return;
    }
    Set<String> set = new Setters(workflow.site.terms()).within(workflow).keySet();
    boolean any =
        workflow.effects.setsAnything
            || workflow.effects.files.stream()
                .anyMatch(file -> !Collections.disjoint(Variables.namesIn(file), set));
    List<Untranslatable.Flaw> flaws = new ArrayList<>();
    workflow.fixers.forEach(
        (name, action) -> {
          if (set.contains(name) || (any && !name.equals(Project.HOME))) {
            flaws.add(
                new Untranslatable.Flaw(
                    action.options.line(),
                    "%s: using the variable %s here is not supported, since the workflow may set it as it runs; move this action to a workflow of its own"
                        .formatted(action.name, name)));
          }
        });
    if (!flaws.isEmpty()) {
      throw new Untranslatable(flaws);
    }
  }

  /** Returns what a file may set as it runs, and how far each goes from there. */
  static Map<String, Reach> inside(Path file, Translating terms) {
    Setters setters = new Setters(terms);
    if (!file.toString().endsWith(".hwf")) {
      return setters.from(file);
    }
    // Reading a workflow that repeats itself would lead back here.
    Set<Path> open = READING.get();
    Path whole = file.toAbsolutePath().normalize();
    if (!open.add(whole)) {
      return Map.of();
    }
    try {
      return setters.within(new WorkflowFile(file).read(terms, true));
    } catch (IOException | Untranslatable | Refusal cannotRun) {
      return Map.of();
    } finally {
      open.remove(whole);
    }
  }

  /**
   * Refuses a variable that one parallel branch sets and another uses, since a native branch never
   * sees what another sets.
   */
  static void refuseShared(HopWorkflow workflow) {
    Setters setters = new Setters(workflow.site.terms());
    for (HopAction fork : workflow.actions) {
      for (boolean succeeded : fork.parallel ? List.of(true, false) : List.<Boolean>of()) {
        List<Set<HopAction>> branches =
            fork.next(succeeded).stream().map(first -> ParallelBranch.alone(fork, first)).toList();
        for (Set<HopAction> one : branches) {
          for (Set<HopAction> other : branches) {
            setters.refuseShared(one, other, workflow);
          }
        }
      }
    }
  }

  private void refuseShared(Set<HopAction> one, Set<HopAction> other, HopWorkflow workflow) {
    for (HopAction setter : one) {
      if (other.contains(setter) || setter.is("JOIN")) {
        continue;
      }
      List<Path> calls = setter.calls.stream().map(workflow.site.variables()::peekPath).toList();
      Set<String> names = new LinkedHashSet<>(setter.sets);
      names.addAll(with(Map.of(), calls).keySet());
      for (String name : names) {
        for (HopAction user : other) {
          if (one.contains(user) || !user.mentions(name)) {
            continue;
          }
          if (name.equals(ResultFiles.NAME)) {
            throw new Untranslatable(
                user.options.line(),
                "%s: using the result's file names while %s adds to them in a parallel branch is not supported; have one of them add none"
                    .formatted(user.name, setter.name));
          } else {
            throw new Untranslatable(
                user.options.line(),
                "%s: using the variable %s, which %s sets in a parallel branch, is not supported; use it after a Join"
                    .formatted(user.name, name, setter.name));
          }
        }
      }
    }
  }

  private Map<String, Reach> within(HopWorkflow workflow) {
    return with(workflow.effects.variables, workflow.calls());
  }

  private Map<String, Reach> with(Map<String, Reach> own, List<Path> calls) {
    Effects all = new Effects(Set.of());
    own.forEach(all::sets);
    calls.forEach(file -> from(file.toAbsolutePath().normalize()).forEach(all::sets));
    return all.variables;
  }

  /** Returns what a file may set for whatever runs it. */
  private Map<String, Reach> from(Path file) {
    Map<String, Reach> set = new HashMap<>();
    Map<String, Reach> known = seen.putIfAbsent(file, set);
    if (known != null) {
      return known;
    }
    try {
      if (file.toString().endsWith(".hwf")) {
        within(new WorkflowFile(file).read(terms, true))
            .forEach(
                (name, reach) -> {
                  if (reach != Reach.WORKFLOW) {
                    set.put(name, reach == Reach.ROOT ? reach : Reach.WORKFLOW);
                  }
                });
      } else {
        PipelineFile pipeline = new PipelineFile(file);
        Map<String, Reach> own = new HashMap<>();
        pipeline
            .read(terms)
            .variablesSet()
            .forEach(
                (name, scope) ->
                    own.put(name, Scopes.OF_TRANSFORM.getOrDefault(scope, Reach.ROOT)));
        set.putAll(with(own, pipeline.precheck(terms).calls()));
      }
      return set;
    } catch (IOException | Untranslatable | Refusal cannotRun) {
      return Map.of();
    }
  }
}
