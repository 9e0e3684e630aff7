package dev.millrace.hop.workflows.files;

import dev.millrace.api.Refusal;
import dev.millrace.api.file.Location;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.action.ActionTranslator.NativeAction;
import dev.millrace.hop.action.ResultFiles;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Settings;
import dev.millrace.hop.value.Sql;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Builds the native actions for one of Hop's actions on files. They are plain {@code files} actions
 * unless an option needs {@link FileBatch}.
 */
final class FileSteps {
  /** Stands for what each row or result file gives. */
  static final String EACH = "each";

  private static final String STAMP = "HOP_STAMP";

  private final Options options;
  private final Variables variables;
  private final Map<String, String> stamps = new LinkedHashMap<>();
  private final List<Map<String, Object>> steps = new ArrayList<>();
  private final Map<String, Object> batch = new LinkedHashMap<>();

  FileSteps(Options options, Site site) {
    this.options = options;
    variables = site.variables();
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
    String own = options.text(keys[3]);
    String usual =
        (options.flag(keys[0]) ? "_yyyyMMdd" : "") + (options.flag(keys[1]) ? "_HHmmssSSS" : "");
    String mask = options.flag(keys[2]) && !own.isEmpty() ? own : usual;
    if (mask.isEmpty()) {
      return null;
    }
    String name = STAMP + (stamps.isEmpty() ? "" : "_2");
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

  /** Gives {@link FileBatch} a setting. */
  void batch(String setting, Object value) {
    batch.put(setting, value);
  }

  void addTargetsIf(boolean wanted) {
    if (wanted) {
      batch("add-targets", true);
    }
  }

  /** Reads when the action succeeds. */
  void successCondition(String limit) {
    options.ignore(limit);
    if (options.choice(
        "success_condition",
        Map.of("", false, "success_if_no_errors", false, "success_when_at_least", true))) {
      batch("at-least", variables.live(options.text(limit, "10")));
    }
  }

  List<NativeAction> actions() {
    List<NativeAction> actions = new ArrayList<>();
    if (!stamps.isEmpty()) {
      actions.add(new NativeAction("set", Settings.with("calculate", stamps)));
    }
    if (batch.isEmpty()) {
      steps.forEach(step -> actions.add(new NativeAction("files", step)));
      return actions;
    }
    Map<String, Object> with = Settings.with("steps", steps);
    with.putAll(batch);
    boolean changes = batch.containsKey("add-targets") || batch.containsKey("drop-sources");
    if (changes || batch.containsKey("result-files")) {
      with.put("list", ResultFiles.list(variables));
    }
    actions.add(new NativeAction("hop-files", with, changes ? Set.of(ResultFiles.NAME) : Set.of()));
    return actions;
  }
}
