package dev.millrace.hop.workflows.actions;

import dev.millrace.api.action.Action;
import dev.millrace.api.action.ActionPlan;
import dev.millrace.api.action.ActionPlanning;
import dev.millrace.api.action.ActionType;
import dev.millrace.api.call.Handover;
import dev.millrace.api.call.Reach;
import dev.millrace.api.file.Location;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Argument;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.workflows.calls.Callees;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;

/** Sets a parameter for each entry of a properties file. */
@ActionType("hop-properties")
@Doc(
    "For Hop's Set variables: sets a parameter for each entry of a Java properties file, with Hop's variables filled in.")
public final class LoadProperties implements Action<LoadProperties.Settings> {
  public record Settings(
      @Doc("The file, in UTF-8.") Location file,
      @Default("workflow") @Doc("How far the values go, as in `set`.") Reach reach,
      @Default("{}") @Doc("Variables that the values may use, besides the parameters.")
          Map<String, String> variables) {}

  @Override
  public ActionPlan plan(Settings settings, ActionPlanning planning) {
    Map<String, String> known = Callees.variables(settings.variables(), planning);
    Path folder = planning.folder();
    return ActionPlan.of(
        context -> {
          Properties entries = read(settings.file().path());
          Variables before = Variables.of(new HashMap<>(known));
          // A value may use its own earlier value, and the other entries.
          entries
              .stringPropertyNames()
              .forEach(
                  name ->
                      known.put(
                          name,
                          entries
                              .getProperty(name)
                              .replace("${" + name + "}", before.peek("${" + name + "}"))));
          Map<String, Argument> values = new TreeMap<>();
          entries
              .stringPropertyNames()
              .forEach(
                  name ->
                      values.put(
                          name, new Argument(Variables.of(known).peek("${" + name + "}"), folder)));
          context.handOn(Handover.of(values, settings.reach()));
        });
  }

  private static Properties read(Path file) {
    try (Reader reader = Files.newBufferedReader(file)) {
      Properties entries = new Properties();
      entries.load(reader);
      return entries;
    } catch (NoSuchFileException e) {
      throw new Failure("there is no file " + file, e);
    } catch (IOException | IllegalArgumentException e) {
      throw new Failure(file + " is no properties file in UTF-8: " + e.getMessage(), e);
    }
  }
}
