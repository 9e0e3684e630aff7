package dev.millrace.hop.workflows.files;

import dev.millrace.api.Refusal;
import dev.millrace.api.file.Location;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.action.ActionTranslator;
import dev.millrace.hop.action.ActionTranslator.NativeAction;
import dev.millrace.hop.action.ResultFiles;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Settings;
import dev.millrace.hop.value.Sql;
import dev.millrace.hop.workflows.files.RowTexts.Role;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Builds the {@code files} actions for one of Hop's actions, and those that must go around them.
 */
final class FileSteps {
  private final Options options;
  private final Variables variables;
  private final Map<String, String> stamps = new LinkedHashMap<>();
  private final List<Map<String, Object>> steps = new ArrayList<>();
  private final List<NativeAction> before = new ArrayList<>();

  /** The settings that each step gets. */
  private final Map<String, Object> shared = new LinkedHashMap<>();

  private boolean addsTargets;
  private boolean dropsSources;

  /** An expression for how many sources must be done. */
  private @Nullable String least;

  FileSteps(Options options, Site site) {
    this.options = options;
    variables = site.variables();
  }

  Variables variables() {
    return variables;
  }

  Live path(String written) {
    return variables.path(written);
  }

  /** Like {@link #path}, for what will be removed. A variable in it is checked by the run. */
  Live doomed(String written) {
    Set<String> behind = new HashSet<>(variables.namesBehind(written));
    behind.removeAll(Variables.namesIn(written));
    for (String name : behind) {
      if (variables.peek("${" + name + "}").isEmpty()) {
        throw new Refusal(
            "will not remove %s: the variable %s in it is empty"
                .formatted(Failure.quote(Location.withoutSecrets(written)), name));
      }
    }
    return path(written);
  }

  /** Returns a target that is a folder to go into. */
  Live into(String written) {
    Live folder = path(written);
    return folder.text().endsWith("/") ? folder : Live.of(folder, "/");
  }

  /** Returns a native {@code pick}, from Hop's wildcards. */
  static Map<String, Object> pick(
      Variables variables, String names, String except, boolean subfolders) {
    return Settings.with(
        "names", !names.isEmpty() ? variables.live(names) : subfolders ? "(?s).*" : null,
        "except", except.isEmpty() ? null : variables.live(except),
        "subfolders", (subfolders || names.isEmpty()) ? subfolders : null);
  }

  Map<String, Object> pick(String names, String except, boolean subfolders) {
    return pick(variables, names, except, subfolders);
  }

  /**
   * Returns a name's template with the present time in it, or null if the options ask for none.
   *
   * @param keys the options for a date, a time, an own format, and that format
   */
  @Nullable Live stamped(boolean beforeExtension, String... keys) {
    String format = options.text(keys[3]);
    String usual =
        (options.flag(keys[0]) ? "_yyyyMMdd" : "") + (options.flag(keys[1]) ? "_HHmmssSSS" : "");
    String mask = options.flag(keys[2]) && !format.isEmpty() ? format : usual;
    if (mask.isEmpty()) {
      return null;
    }
    String name = own(stamps.isEmpty() ? "STAMP" : "SECOND_STAMP");
    stamps.put(name, Sql.call("hop_text", "now() at time zone 'UTC'", Sql.text(mask)));
    return new Live((beforeExtension ? "{stem}${%s}{extension}" : "{name}${%s}").formatted(name));
  }

  /** Returns the settings of a {@code files} action. Hop does not ask whether a file was loaded. */
  static Map<String, Object> step(@Nullable Object... keysAndValues) {
    Map<String, Object> with = Settings.with(keysAndValues);
    with.put("include-unread", true);
    return with;
  }

  /** Returns the settings for a target that exists, from a native word or "overwrite". */
  static Map<String, Object> onClash(String choice, Map<String, Object> step) {
    step.putAll(
        choice.equals("overwrite") ? Map.of("overwrite", true) : Map.of("existing", choice));
    return step;
  }

  void add(Map<String, Object> step) {
    steps.add(step);
  }

  /** Has the first fields of the result's rows give the source of a verb, and other settings. */
  void fromRows(String verb, Role... roles) {
    Map<String, String> fields = new LinkedHashMap<>();
    for (Role role : roles) {
      String setting =
          switch (role) {
            case SOURCE, TEXT -> verb;
            case TARGET, FOLDER -> "to";
            case NAMES -> "names";
            case EXCEPT -> "except";
          };
      fields.put(setting, RowTexts.field(fields.size()));
    }
    // Of Hop's actions, only Unzip fails for want of rows.
    before.add(
        new NativeAction(
            "hop-row-texts",
            Settings.with(
                "roles", List.of(roles), "required", verb.equals("unzip") ? true : null)));
    shared.put("rows", "latest");
    shared.put("fields", fields);
  }

  /** Returns the source that stands for the result's files which some wildcards take. */
  Live fromResult(String names, String except) {
    boolean all = names.isEmpty() && except.isEmpty();
    before.add(
        ResultFiles.picking(
            own("PICKED"), variables, all ? Map.of() : pick(names, except, false), least == null));
    return Live.parameter(own("PICKED"));
  }

  /** Has the sources deleted afterwards. */
  void thenDelete() {
    shared.put("then", Map.of("delete", true));
  }

  /** Has them moved into a folder. See {@link #onClash}. */
  void thenMove(String folder, boolean makesFolder, String clash, @Nullable Live rename) {
    shared.put(
        "then",
        onClash(
            clash,
            Settings.with(
                "to", into(folder), "rename", rename, "needs-folder", makesFolder ? null : true)));
  }

  void addTargetsIf(boolean wanted) {
    addsTargets = wanted;
  }

  void dropSourcesIf(boolean wanted) {
    dropsSources = wanted;
  }

  /** Reads when the action succeeds. */
  void successCondition(String limit) {
    options.ignore(limit);
    if (options.choice(
        "success_condition",
        Map.of("", false, "success_if_no_errors", false, "success_when_at_least", true))) {
      least = "cast(trim(" + variables.expression(options.text(limit, "10")) + ") as integer)";
      shared.put("ignore-failures", true);
    }
  }

  List<NativeAction> actions() {
    List<NativeAction> actions = new ArrayList<>(before);
    if (!stamps.isEmpty()) {
      actions.add(new NativeAction("set", Settings.with("calculate", stamps)));
    }
    List<String> counts = new ArrayList<>(List.of("0"));
    for (Map<String, Object> step : steps) {
      String count = own("COUNT_" + counts.size());
      counts.add("cast(:" + count + " as integer)");
      Map<String, Object> capture =
          Settings.with(
              "sources", dropsSources ? own("SOURCES") : null,
              "targets", addsTargets ? own("TARGETS") : null,
              "count", least == null ? null : count);
      step.putAll(shared);
      step.putAll(Settings.with("capture", capture.isEmpty() ? null : capture));
      actions.add(new NativeAction("files", step));
      if (dropsSources || addsTargets) {
        actions.add(
            AddResultFilenames.changing(
                Settings.with(
                    "list", ResultFiles.list(variables),
                    "remove", dropsSources ? Live.parameter(own("SOURCES")) : null,
                    "append", addsTargets ? Live.parameter(own("TARGETS")) : null)));
      }
    }
    if (least != null) {
      actions.add(
          new NativeAction(
              "if", Settings.with("condition", String.join(" + ", counts) + " >= " + least)));
    }
    return actions;
  }

  private String own(String purpose) {
    return ActionTranslator.ownParameter(purpose, options);
  }
}
