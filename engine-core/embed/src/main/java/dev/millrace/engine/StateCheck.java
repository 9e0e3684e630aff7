package dev.millrace.engine;

import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Secret;
import dev.millrace.engine.definition.StateFile;
import dev.millrace.engine.planner.CallBoundary;
import dev.millrace.engine.planner.KeptValues;
import dev.millrace.engine.planner.UsedDatabases;
import dev.millrace.engine.yaml.Problems;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Holds the values in a state file against the pipeline that has been planned with them. */
record StateCheck(DefinitionFile source, CallBoundary boundary, UsedDatabases databases) {
  /**
   * Checks that the values were kept for this run's databases, and returns a notice for each that
   * it uses.
   *
   * @param given the parameters that its caller has given values
   */
  List<String> check(StateFile file, Set<String> given, Problems problems) {
    KeptValues written = boundary.kept().orElse(null);
    List<String> notices = new ArrayList<>();
    for (Map.Entry<String, StateFile.Kept> entry : file.values().entrySet()) {
      String name = entry.getKey();
      boolean keeps = written != null && written.keeps(name);
      boolean used =
          source.parameters().contains(name)
              && !given.contains(name)
              && !source.environment.isReplaced(name);
      if (keeps || used) {
        databases.check(file, name, keeps, problems);
      }
      if (used) {
        String text = entry.getValue().text();
        String shown =
            source.options.secrets.mayHold(name, text) ? Secret.MASK : Failure.quote(text);
        notices.add("%s is %s, as kept in %s".formatted(name, shown, file.location().path()));
      }
    }
    return notices;
  }
}
