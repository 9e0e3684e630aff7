package dev.millrace.hop.transform;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Absence;
import dev.millrace.api.Refusal;
import dev.millrace.api.data.Field;
import dev.millrace.api.foreign.Untranslatable;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.project.Site;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One native transform of a translation. */
final class Step {
  static final String MAIN = "main";

  /**
   * Types whose main output has the fields of their input, so that the engine need not be asked.
   */
  private static final Set<String> PASSING =
      Set.of(
          "dummy",
          "append",
          "sort",
          "sorted-merge",
          "limit",
          "abort",
          "log",
          "delay",
          "filter",
          "unique");

  /** One of a step's outputs; the main one's name is empty. */
  record Port(Step step, String output) {}

  final HopTransform owner;
  final String type;
  final Map<String, ?> with;
  final Map<String, List<Port>> from = new LinkedHashMap<>();
  final Map<String, Object> keys = new LinkedHashMap<>();
  final Map<String, Rows> inputs;
  String name;

  /** The fields of the outputs that its translator has stated. */
  final Map<String, List<Field>> stated = new HashMap<>();

  /** Whether it only stands for a hop, and can go if nothing is lost by that. */
  boolean optional;

  /** Whether its readers take turns. Otherwise each gets every row. */
  boolean distributes;

  private final Site site;
  private @Nullable Map<String, List<Field>> outputs;

  Step(
      HopTransform owner,
      String type,
      Map<String, ?> with,
      Map<String, List<Rows>> hops,
      Site site) {
    this.owner = owner;
    this.type = type;
    this.with = with;
    this.site = site;
    name = owner.name + " (" + type + ")";
    inputs = new LinkedHashMap<>();
    hops.forEach(
        (input, each) -> {
          inputs.put(input, each.get(0));
          from.put(input, new ArrayList<>(each.stream().map(Rows::port).toList()));
        });
  }

  List<Field> fieldsOf(String output) {
    if (stated.containsKey(output)) {
      return stated.get(output);
    }
    Rows main = inputs.get(MAIN);
    if (main != null && PASSING.contains(type) && !output.equals("errors")) {
      return main.nativeFields();
    }
    if (outputs == null) {
      Map<String, List<Field>> given = new LinkedHashMap<>();
      inputs.forEach((input, rows) -> given.put(input, rows.nativeFields()));
      try {
        outputs =
            site.terms().outputsOf(type, writtenSettings(), given, site.variables().parameters());
      } catch (Absence unknown) {
        String connection = site.variables().peek(owner.traits.connection);
        throw new Absence(
            null,
            "converting needs the fields of %s%s: %s"
                .formatted(
                    Failure.quote(owner.name),
                    connection.isEmpty()
                        ? ""
                        : ", from the connection " + Failure.quote(connection),
                    unknown.getMessage()));
      } catch (Refusal refusal) {
        throw new Untranslatable(owner.line, owner.name + ": " + refusal.getMessage());
      }
    }
    // A source that could only state its fields has no other outputs to tell of.
    return outputs.getOrDefault(output, requireNonNull(outputs.get("")));
  }

  @SuppressWarnings("unchecked")
  Map<String, ?> writtenSettings() {
    return (Map<String, ?>) requireNonNull(Live.written(with));
  }
}
