package dev.millrace.hop.projects.tests;

import dev.millrace.api.Refusal;
import dev.millrace.api.action.Action;
import dev.millrace.api.action.ActionContext;
import dev.millrace.api.action.ActionPlan;
import dev.millrace.api.action.ActionPlanning;
import dev.millrace.api.action.ActionType;
import dev.millrace.api.call.Call;
import dev.millrace.api.call.CallFailure;
import dev.millrace.api.call.Handover;
import dev.millrace.api.file.Location;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Argument;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Calls the pipeline of each test, which {@link TestEditor} then changes. */
@ActionType("hop-tests")
@Doc(
    "Runs unit tests of an Apache Hop project, each with the workflow's parameters and latest rows. It runs them all, and fails if any has failed. Later actions get the parameters that they set.")
public final class TestsAction implements Action<TestsAction.Settings> {
  public record Settings(@Doc("The tests.") List<Test> tests) {}

  public record Test(
      @Doc("Its name in the project's metadata.") String name,
      @Doc("Its `.hpl` file.") Location file,
      @Default("{}") @Doc("Values for its variables.") Map<String, Argument> parameters) {}

  @Override
  public ActionPlan plan(Settings settings, ActionPlanning planning) {
    List<Call> calls = settings.tests().stream().map(test -> callOf(test, planning)).toList();
    planning.willHandOn(
        calls.stream()
            .map(planning::check)
            .reduce(Handover.NOTHING, Handover::then)
            .withRows(null));
    return ActionPlan.of(context -> run(settings.tests(), calls, context));
  }

  private static Call callOf(Test test, ActionPlanning planning) {
    if (!test.file().text().toLowerCase(Locale.ROOT).endsWith(".hpl")) {
      throw new Refusal(
          test.name(), "the test " + Failure.quote(test.name()) + " needs a .hpl file");
    }
    Map<String, Argument> arguments =
        new LinkedHashMap<>(Call.arguments(test.parameters(), true, planning));
    arguments.put(TestEditor.ARGUMENT, new Argument(test.name(), planning.folder()));
    return new Call(planning.callee(test.file()), arguments, planning.rows("latest"));
  }

  private static void run(List<Test> tests, List<Call> calls, ActionContext context)
      throws IOException {
    List<String> failures = new ArrayList<>();
    Handover values = Handover.NOTHING;
    for (int i = 0; i < tests.size(); i++) {
      String test = "the test " + Failure.quote(tests.get(i).name());
      try (Handover handover = context.call(calls.get(i))) {
        values = values.then(handover.withRows(null));
        context.log(test + " passed");
      } catch (CallFailure failure) {
        failures.add(test + " failed: " + failure.getMessage());
      }
    }
    if (!failures.isEmpty()) {
      throw new Failure(String.join("\n", failures));
    }
    context.handOn(values);
  }
}
