package dev.millrace.hop.transform;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Absence;
import dev.millrace.api.Refusal;
import dev.millrace.api.data.Field;
import dev.millrace.api.foreign.ProbedTransform;
import dev.millrace.api.foreign.Untranslatable;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.project.Site;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One native transform of a translation. */
final class Step {
  static final String MAIN = "main";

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

  /** Whether it gives formats to fields that could not be told. */
  boolean formatsFields;

  /** The fields in which, as its translator has stated, it never gives empty text. */
  final Set<String> neverEmpty = new HashSet<>();

  /** Whether, as its translator has stated, it looks only at the fields that it names. */
  boolean usesOnlyNamedFields;

  /** Whether it was added only to join or part hops. */
  boolean junction;

  /** Whether it only stands for a hop, and can go if nothing is lost by that. */
  boolean optional;

  /** Whether its translator has given an input as a list, whose items it may tell apart. */
  final boolean listsHops;

  /** Whether its readers take turns. Otherwise each gets every row. */
  boolean distributes;

  private final Site site;
  private @Nullable ProbedTransform probed;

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
    listsHops = hops.values().stream().anyMatch(each -> each.size() > 1);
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
    if (junction) {
      return requireNonNull(inputs.get(MAIN)).nativeFields();
    }
    Map<String, List<Field>> outputs = probed().outputs();
    // A source that could only state its fields has no other outputs to tell of.
    return outputs.getOrDefault(output, requireNonNull(outputs.get("")));
  }

  /** Returns whether a field of an output is known to have the values that it had in an input. */
  boolean passes(String output, String field) {
    return declares(plan -> plan.passed().getOrDefault(output, Set.of()).contains(field));
  }

  /** Returns whether it is known to do no more with a field of its inputs than pass it on. */
  boolean ignores(String field) {
    return declares(plan -> plan.ignored().contains(field));
  }

  private boolean declares(Predicate<ProbedTransform> fact) {
    try {
      // Fields are stated where the step may not be ready to be planned.
      return junction || (stated.isEmpty() && fact.test(probed()));
    } catch (Absence unknown) {
      return false;
    }
  }

  private ProbedTransform probed() {
    if (probed == null) {
      Map<String, List<Field>> given = new LinkedHashMap<>();
      inputs.forEach((input, rows) -> given.put(input, rows.nativeFields()));
      try {
        probed = site.terms().probe(type, writtenSettings(), given, site.variables().parameters());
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
    return probed;
  }

  @SuppressWarnings("unchecked")
  Map<String, ?> writtenSettings() {
    return (Map<String, ?>) requireNonNull(Live.written(with));
  }
}
