package dev.millrace.engine.workflow;

import dev.millrace.api.Refusal;
import dev.millrace.api.action.Action;
import dev.millrace.api.action.ActionPlan;
import dev.millrace.api.action.ActionPlanning;
import dev.millrace.api.call.Call;
import dev.millrace.api.call.Handover;
import dev.millrace.api.call.RowSet;
import dev.millrace.api.file.SpillFile;
import dev.millrace.api.run.ContextLoader;
import dev.millrace.api.settings.Argument;
import dev.millrace.api.settings.Code;
import dev.millrace.engine.definition.ActionDefinition;
import dev.millrace.engine.planner.PlanningScope;
import dev.millrace.engine.planner.Precheck;
import dev.millrace.engine.plugin.Loaded;
import dev.millrace.engine.settings.Binder;
import dev.millrace.engine.settings.Invalid;
import dev.millrace.engine.settings.Shape;
import dev.millrace.engine.yaml.Node;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Plans one action, in a check or just before it runs. */
final class ActionScope extends PlanningScope implements ActionPlanning {
  private final CheckedWorkflow workflow;
  private final ActionDefinition action;
  private final Binder binder;
  private final Handovers handovers;
  private final @Nullable Precheck precheck;
  private final Map<String, RowSet> rowsTaken = new LinkedHashMap<>();
  private boolean declared;
  private boolean runsSql;
  private boolean passesArguments;
  private Handover outline = Handover.NOTHING;
  private ClassLoader loader = ActionScope.class.getClassLoader();

  ActionScope(
      CheckedWorkflow workflow,
      ActionDefinition action,
      Binder binder,
      Handovers handovers,
      @Nullable Precheck precheck) {
    super(
        workflow.host.catalog(),
        workflow.host,
        () -> workflow.definition.connections(binder),
        precheck,
        binder);
    this.workflow = workflow;
    this.action = action;
    this.binder = binder;
    this.handovers = handovers;
    this.precheck = precheck;
  }

  /** Returns its plan, or else nothing. The binder's problems say why, if it is known yet. */
  Optional<ActionPlan> plan() {
    Loaded<Action<Record>> loaded;
    try {
      loaded = workflow.host.catalog().action(action.keys().type());
    } catch (Refusal refusal) {
      binder.report(action.source().placeOf("type"), String.valueOf(refusal.getMessage()));
      return Optional.empty();
    }
    loader = loaded.classLoader();
    // Its plan cannot tell, since a check has none if a setting is not known yet.
    for (Shape.Setting setting : Shape.ofRecord(loaded.settings()).settings()) {
      runsSql |= setting.name().equals("sql");
    }
    try (ContextLoader unused = new ContextLoader(loader)) {
      Record settings = binder.settings(action.with(), loaded.settings());
      return Optional.of(loaded.instance().plan(settings, this));
    } catch (Invalid reported) {
      return Optional.empty();
    } catch (IOException | RuntimeException | Error e) {
      dependencies().report(e, action.with(), action.source());
      return Optional.empty();
    } finally {
      endPlanning();
    }
  }

  ClassLoader classLoader() {
    return loader;
  }

  /** Returns what it has said that it will hand on. */
  Handover outline() {
    return outline;
  }

  /** Returns whether it has said so at all. */
  boolean hasOutline() {
    return declared;
  }

  /** Returns the actions whose rows it has asked for. */
  Set<String> rowsTaken() {
    return rowsTaken.keySet();
  }

  /** Returns whether it runs SQL, or a file that a check cannot look at. */
  boolean mayWriteUnseen() {
    return runsSql || namesUnknownFile;
  }

  /** Returns whether it takes rows, or uses a parameter. SQL in a file may bind any. */
  boolean isGiven() {
    Set<String> parameters = workflow.definition.document().parameters();
    Predicate<String> usesOne =
        text ->
            text.contains("${") || parameters.stream().anyMatch(name -> text.contains(":" + name));
    return passesArguments
        || !rowsTaken.isEmpty()
        || (runsSql && action.with().find("sql").isEmpty())
        || action.with().scalars().map(Node.Scalar::text).anyMatch(usesOne);
  }

  /** Returns the rows of those actions. */
  List<RowSet> rowSetsTaken() {
    return List.copyOf(rowsTaken.values());
  }

  @Override
  public Code code(String text) {
    try {
      return binder.code(
          new Node.Scalar(text, Node.Kind.TEXT, action.source().placeOf("with")), "the file");
    } catch (Invalid reported) {
      throw dependencies().notKnownYet();
    }
  }

  @Override
  public SpillFile spillFile() throws IOException {
    return workflow.host.spillFile();
  }

  @Override
  public RowSet rows(String giver) {
    Set<String> names = workflow.routes.names();
    if (giver.equals(Handovers.LATEST) && !names.contains(giver)) {
      return take(giver, handovers.latestRows());
    } else if (!names.contains(giver)) {
      throw new Refusal(
          giver, "there is no action \"" + giver + "\"; " + Refusal.suggest(giver, names));
    } else if (!workflow.canTakeRowsOf(giver)) {
      throw new Refusal(
          giver,
          "\"%s\" is in a parallel branch, and its rows stay there; take them in that branch, or put them in a file or table"
              .formatted(giver));
    }
    return take(giver, handovers.rows(giver));
  }

  private RowSet take(String giver, RowSet rows) {
    rowsTaken.put(giver, rows);
    return rows;
  }

  @Override
  public Handover check(Call call) {
    passesArguments |= !call.arguments().isEmpty();
    // Just before the action runs, the call itself will tell.
    return precheck == null ? Handover.NOTHING : check(call, precheck);
  }

  @Override
  public void willHandOn(Handover handover) {
    declared = true;
    handover.values().keySet().forEach(Argument::checkName);
    Map<String, Argument> values = new LinkedHashMap<>();
    handover.values().keySet().forEach(name -> values.put(name, Argument.UNKNOWN));
    outline = outline.then(new Handover(values, handover.rows(), handover.reach()));
  }
}
