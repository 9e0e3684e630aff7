package dev.millrace.hop.project;

import dev.millrace.api.Refusal;
import dev.millrace.api.foreign.Translating;
import dev.millrace.api.foreign.Translation;
import dev.millrace.hop.file.ByName;
import dev.millrace.hop.file.Options;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The boxes and hops of a file as Hop draws them, for when it cannot be translated. */
public final class Sketch {
  /** The studio's boxes are larger than Hop's. */
  private static final double SPREAD = 1.4;

  private final ByName<String> names = new ByName<>();
  private final Map<String, Map<String, Object>> steps = new LinkedHashMap<>();
  private final Map<String, List<Long>> layout = new LinkedHashMap<>();

  /** Returns the place in the studio for one of Hop's, from its {@code xloc} and {@code yloc}. */
  public static List<Long> placeOf(Options holder) {
    return Stream.of("xloc", "yloc")
        .map(holder::text)
        .map(text -> text.matches("-?\\d{1,6}") ? Integer.parseInt(text) : 0)
        .map(at -> 10 * Math.round(at * SPREAD / 10))
        .toList();
  }

  /** Adds a transform or an action, unless its name is taken. */
  public void add(Options step, List<Long> place) {
    String name = step.text("name");
    if (names.add(name, name)) {
      steps.put(name, new LinkedHashMap<>(Map.of("type", step.text("type"))));
      layout.put(name, place);
      if (!step.text("description").isEmpty()) {
        set(name, "description", step.text("description"));
      }
    }
  }

  /** Returns a step's name as the step spells it. */
  public Optional<String> find(String name) {
    return names.find(name);
  }

  /** Sets a key of a step, if there is one of that name. */
  public void set(String step, String key, Object value) {
    find(step).map(steps::get).ifPresent(keys -> keys.put(key, value));
  }

  /** Adds a name to the list under a key, in place of any single value. */
  public void link(String step, String key, String other) {
    List<Object> all = new ArrayList<>();
    if (find(step).map(steps::get).map(keys -> keys.get(key)).orElse(null)
        instanceof List<?> earlier) {
      all.addAll(earlier);
    }
    all.add(other);
    set(step, key, all);
  }

  /**
   * Ends it.
   *
   * @param key {@code transforms} or {@code actions}
   * @param defaults the file's parameters
   */
  public Translation end(String key, Path file, Map<String, String> defaults, Translating terms) {
    Map<String, Object> content = new LinkedHashMap<>(Map.of(key, steps));
    if (Set.copyOf(layout.values()).size() == layout.size()) {
      content.put("layout", layout);
    }
    Map<String, @Nullable String> parameters = new LinkedHashMap<>();
    try {
      Variables variables = Variables.of(file, defaults, terms.arguments());
      Secrets secrets = new Secrets(file, variables);
      variables
          .parameters()
          .forEach((name, value) -> parameters.put(name, secrets.mayBeIn(name) ? null : value));
    } catch (Refusal toldByTranslating) {
      defaults.keySet().forEach(name -> parameters.put(name, ""));
    }
    return new Translation(parameters, content, Map.of(), List.of());
  }
}
