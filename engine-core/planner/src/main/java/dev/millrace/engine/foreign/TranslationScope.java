package dev.millrace.engine.foreign;

import static java.util.stream.Collectors.joining;

import dev.millrace.api.Absence;
import dev.millrace.api.Refusal;
import dev.millrace.api.data.Field;
import dev.millrace.api.foreign.ProbedTransform;
import dev.millrace.api.foreign.Translating;
import dev.millrace.api.foreign.Translation;
import dev.millrace.api.settings.Argument;
import dev.millrace.engine.definition.Document;
import dev.millrace.engine.lineage.Lineage;
import dev.millrace.engine.plan.InputField;
import dev.millrace.engine.plan.PlannedInput;
import dev.millrace.engine.plan.PlannedOutput;
import dev.millrace.engine.plan.PlannedTransform;
import dev.millrace.engine.planner.Planner;
import dev.millrace.engine.planner.Precheck;
import dev.millrace.engine.plugin.Catalog;
import dev.millrace.engine.settings.ServerGate;
import dev.millrace.engine.yaml.Problem;
import dev.millrace.engine.yaml.Problems;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the engine lends to one translation.
 *
 * @param converted the new endings of other files; null unless the result will be kept
 * @param surveying whether the fields that a source states will do, whatever is wrong with it
 * @param reported whether the user has asked what the file needs
 * @param gate null if any server may be reached
 */
public record TranslationScope(
    Path file,
    Catalog catalog,
    Map<String, Argument> arguments,
    @Nullable Map<Path, String> converted,
    boolean surveying,
    boolean reported,
    @Nullable ServerGate gate,
    Probe planner)
    implements Translating {
  private static final String PROBED = "probed";

  /** Plans the one transform of a document ahead of time. */
  public interface Probe {
    Planner.Outcome plan(
        Document document,
        Map<String, Argument> arguments,
        Map<String, List<Field>> inputs,
        Precheck precheck,
        Problems problems);
  }

  @Override
  public boolean isKept() {
    return converted != null;
  }

  @Override
  public Optional<String> newEnding(Path other) {
    return Optional.ofNullable(converted).map(all -> all.get(other.toAbsolutePath().normalize()));
  }

  @Override
  public Optional<Path> reportedFile() {
    return reported ? Optional.of(file) : Optional.empty();
  }

  @Override
  public <T> Optional<T> extension(Class<T> point, String name) {
    return catalog.extension(point, name);
  }

  @Override
  public ProbedTransform probe(
      String type,
      Map<String, ?> with,
      Map<String, List<Field>> inputs,
      Map<String, String> parameters) {
    Map<String, Object> content =
        Map.of("transforms", Map.of(PROBED, Map.of("type", type, "with", with)));
    Translation translation =
        new Translation(new LinkedHashMap<>(parameters), content, Map.of(), List.of());
    Translated probe = new Translated(file, translation);
    Problems problems = new Problems();
    // What is kept runs later, with the data as it is then.
    Precheck precheck = Precheck.of(isKept() ? Precheck.Tolerance.ALL : Precheck.Tolerance.NONE);
    Planner.Outcome outcome =
        planner.plan(probe.document(), probe.passOn(arguments), inputs, precheck, problems);
    String server = gate == null ? null : gate.takeLastAwaited();
    Map<String, List<Field>> outputs = new HashMap<>();
    Map<String, Set<String>> passed = new HashMap<>();
    Set<String> ignored = Set.of();
    for (PlannedTransform transform : outcome.plan().transforms()) {
      if (transform.name().equals(PROBED)) {
        Lineage lineage = new Lineage(transform);
        for (PlannedOutput output : transform.outputs()) {
          outputs.put(output.name(), output.fields());
          passed.put(output.name(), passedTo(output, lineage));
        }
        ignored = ignoredBy(lineage);
      }
    }
    // That of an inline pipeline is another transform's.
    List<Field> main = outcome.fields().get(PROBED);
    if (!problems.all().isEmpty() && !(surveying && inputs.isEmpty() && main != null)) {
      throw new Refusal(describe(problems));
    } else if (main != null) {
      outputs.put(PlannedOutput.MAIN, main);
      return new ProbedTransform(outputs, passed, ignored);
    }
    String cause =
        server != null
            ? "only " + server + " can tell the fields; add --connect to ask it"
            : precheck.deferred().all().isEmpty()
                ? "its fields cannot be told before it runs"
                : describe(precheck.deferred()) + "; supply that, and convert again";
    throw isKept() ? new Absence(null, cause) : new Refusal(cause);
  }

  private static Set<String> passedTo(PlannedOutput output, Lineage lineage) {
    Set<String> passed = new HashSet<>();
    for (int i = 0; i < output.fields().size(); i++) {
      String name = output.fields().get(i).name();
      List<InputField> sources = lineage.sourcesOf(output, i);
      boolean same = !sources.isEmpty();
      for (InputField source : sources) {
        same &= source.carried() && source.field().equals(name);
      }
      if (same) {
        passed.add(name);
      }
    }
    return passed;
  }

  private static Set<String> ignoredBy(Lineage lineage) {
    Set<String> ignored = new HashSet<>();
    Set<String> used = new HashSet<>();
    for (PlannedInput input : lineage.transform().inputs()) {
      for (Field field : input.fields()) {
        (lineage.looksAt(input, field.name()) ? used : ignored).add(field.name());
      }
    }
    ignored.removeAll(used);
    return ignored;
  }

  private String describe(Problems problems) {
    return problems.all().stream().map(this::describe).collect(joining("; "));
  }

  private String describe(Problem problem) {
    return problem.place().file().equals(file.toString())
        ? problem.message().replaceFirst("^" + PROBED + ": ", "")
        : problem.toString();
  }
}
