package dev.millrace.hop.workflows;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.call.Reach;
import dev.millrace.api.foreign.ForeignFile;
import dev.millrace.api.foreign.ForeignFormat;
import dev.millrace.api.foreign.Translating;
import dev.millrace.api.foreign.Translation;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.HopFile;
import dev.millrace.hop.project.Sketch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A {@code .hwf} file. */
public final class WorkflowFile extends HopFile {
  /** Lets the engine open such files. */
  @ExtensionOf(point = ForeignFormat.class, name = "hwf")
  public static final class Hwf implements ForeignFormat {
    @Override
    public ForeignFile read(Path file) throws IOException {
      return new WorkflowFile(file);
    }
  }

  /** Reads one. */
  public WorkflowFile(Path file) throws IOException {
    super(file, "workflow");
  }

  HopWorkflow read(Translating terms, boolean early) {
    Options root = elements();
    return new HopWorkflow(root, site(root, terms), early);
  }

  @Override
  public Outline precheck(Translating terms) {
    HopWorkflow workflow = ResultFileCheck.applied(read(terms, true));
    Setters.refuseFixed(workflow);
    Setters.refuseShared(workflow);
    if (workflow.actions.stream().anyMatch(action -> action.parallel || action.is("JOIN"))) {
      // Only laying out the branches tells whether they fit.
      new Routing(workflow).layOut();
    }
    Map<String, Reach> leaving = new LinkedHashMap<>(workflow.effects.variables);
    leaving.values().removeIf(reach -> reach == Reach.WORKFLOW);
    return new Outline(leaving.keySet(), workflow.calls());
  }

  @Override
  public Translation translate(Translating terms) {
    return new Routing(ResultFileCheck.applied(read(terms, false))).translation();
  }

  @Override
  public Optional<Translation> sketch(Translating terms) {
    Options root = elements();
    Sketch sketch = new Sketch();
    List<Options> actions = new ArrayList<>(root.all("actions/action"));
    // A native workflow starts at its first action, and without a route goes on to the next.
    actions.sort(Comparator.comparing(action -> !new HopAction(action).is("SPECIAL")));
    Set<String> fallible = new HashSet<>();
    for (Options action : actions) {
      if (new HopAction(action).canFail()) {
        fallible.add(action.text("name"));
      }
      sketch.add(action, Sketch.placeOf(action));
      sketch.set(action.text("name"), "on-success", "end");
    }
    for (Options hop : root.all("hops/hop")) {
      String from = hop.text("from");
      String to = sketch.find(hop.text("to")).orElse(null);
      if (to != null && hop.flag("enabled", true)) {
        boolean always = hop.flag("unconditional");
        boolean onSuccess = hop.flag("evaluation", true);
        if (always || onSuccess) {
          sketch.link(from, "on-success", to);
        }
        if (always ? fallible.contains(from) : !onSuccess) {
          sketch.link(from, "on-failure", to);
        }
      }
    }
    return Optional.of(sketch.end("actions", path(), defaults(), terms));
  }
}
