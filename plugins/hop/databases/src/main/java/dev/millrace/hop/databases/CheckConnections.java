package dev.millrace.hop.databases;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.action.ActionTranslator;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Site;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Connects to some databases in turn, and may wait after each. */
@ExtensionOf(point = ActionTranslator.class, name = "check_db_connections")
public final class CheckConnections implements ActionTranslator {
  private static final Map<String, String> UNITS =
      Map.of("", "ms", "millisecond", "ms", "second", "s", "minute", "m", "hour", "h");

  @Override
  public List<NativeAction> translate(Options options, Site site) {
    List<NativeAction> actions = new ArrayList<>();
    for (Options connection : options.all("connections/connection")) {
      Rdbms database = new Rdbms(connection.required("name"), site);
      actions.add(
          new NativeAction(
              "sql",
              database.settings(
                  "sql",
                  "select 1" + database.vendor.fromNothing(),
                  "create",
                  database.makesFile())));
      String unit = connection.choice("waittime", UNITS);
      long wait = site.variables().fixedNumber(connection.text("waitfor"), 0);
      if (wait > 0) {
        actions.add(new NativeAction("wait", with("for", wait + unit)));
      }
    }
    return actions.isEmpty() ? List.of(new NativeAction("if", with("condition", "true"))) : actions;
  }
}
