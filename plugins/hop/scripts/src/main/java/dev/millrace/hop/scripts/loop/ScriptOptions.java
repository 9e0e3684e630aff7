package dev.millrace.hop.scripts.loop;

import dev.millrace.api.data.Type;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Settings;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The tabs of a Hop transform, from which its {@link ScriptSettings} are written.
 *
 * @param tabs the text of each, by its name
 * @param roles the text of those that run, under the names of their settings
 */
public record ScriptOptions(Map<String, String> tabs, Map<String, String> roles) {
  private static final Map<String, String> ROLES =
      Map.of("0", "script", "", "script", "1", "start", "2", "end", "-1", "none");

  /** Reads some tabs, given the names of their options. */
  public static ScriptOptions read(List<Options> all, String name, String type, String text) {
    ScriptOptions read = new ScriptOptions(new LinkedHashMap<>(), new HashMap<>());
    for (Options tab : all) {
      read.tabs.put(tab.text(name), tab.text(text));
      read.roles.put(tab.choice(type, ROLES), tab.text(text));
    }
    read.roles.remove("none");
    return read;
  }

  /**
   * Adds the transform that runs the scripts.
   *
   * @param results the fields that they set, each with its variable
   * @param more further settings, of which those that are empty are left out
   */
  public Rows run(Rows input, String type, Map<HopField, String> results, Map<String, ?> more) {
    Map<String, Object> fields = new LinkedHashMap<>();
    results.forEach(
        (field, variable) -> {
          Type held = field.type().type();
          fields.put(
              field.name(),
              field.name().equals(variable)
                  ? held
                  : Settings.with("type", held, "variable", variable));
        });
    List<String> timestamps =
        input.fields().stream()
            .filter(field -> field.type() == HopType.TIMESTAMP)
            .map(HopField::name)
            .toList();
    Map<String, Object> settings =
        Settings.with(
            "start", roles.get("start"),
            "script", roles.getOrDefault("script", ""),
            "end", roles.get("end"),
            "fields", fields,
            "timestamps", timestamps);
    settings.putAll(more);
    settings.values().removeIf(value -> value.equals(Map.of()) || value.equals(List.of()));
    return input.then(type, settings).describe(results.keySet());
  }
}
