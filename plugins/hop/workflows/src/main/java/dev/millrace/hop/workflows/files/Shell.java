package dev.millrace.hop.workflows.files;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.action.ActionTranslator;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Settings;
import dev.millrace.hop.workflows.calls.Callees;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs a script, with the variables in its environment. */
@ExtensionOf(point = ActionTranslator.class, name = "shell")
public final class Shell implements ActionTranslator {
  @Override
  public List<NativeAction> translate(Options options, Site site) {

    Variables variables = site.variables();
    options.off("set_logfile");
    options.ignore(
        "logfile",
        "logext",
        "add_date",
        "add_time",
        "loglevel",
        "set_append_logfile",
        "filename",
        "script");
    Map<String, Object> with = new LinkedHashMap<>();
    if (options.flag("insertScript")) {
      with.put("script", variables.live(options.required("script").replaceAll("\\r\\n?", "\n")));
    } else {
      String file = Callees.local(options.required("filename"), variables);
      with.put(
          "program",
          Live.of(
              variables.peek(file).contains("/") || file.contains("${") ? "" : "./",
              variables.path(file)));
    }
    List<Options> written = new ArrayList<>(options.all("arguments/argument"));
    for (int number = 0; !options.all("argument" + number).isEmpty(); number++) {
      written.add(options.child("argument" + number));
    }
    List<Live> arguments = written.stream().map(each -> variables.live(each.text())).toList();
    boolean fromRows = options.flag("arg_from_previous");
    if (!arguments.isEmpty() && !fromRows) {
      with.put("arguments", arguments);
    }
    String folder = options.text("work_directory");
    if (!folder.isBlank()) {
      with.put("folder", variables.path(Callees.local(folder, variables)));
    }
    // Only what is declared is inherited, and any of them may be in the script or in one that it
    // runs.
    variables.names().forEach(name -> variables.live("${" + name + "}"));
    with.put("inherit", true);
    boolean eachRow = options.flag("exec_per_row");
    String fields = ActionTranslator.ownParameter("FIELDS", options);
    with.putAll(
        Settings.with(
            "rows", eachRow || fromRows ? "latest" : null,
            "fields", fromRows ? Live.parameter(fields) : null,
            "each-row", eachRow ? true : null));
    NativeAction command = new NativeAction("command", with);
    return fromRows
        ? List.of(new NativeAction("hop-row-texts", Map.of("parameter", fields)), command)
        : List.of(command);
  }
}
