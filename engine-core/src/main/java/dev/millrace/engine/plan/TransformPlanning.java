package dev.millrace.engine.plan;

import dev.millrace.api.Input;
import dev.millrace.api.Output;
import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Refusal;
import dev.millrace.api.Work;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.file.Http;
import dev.millrace.api.file.InputFile;
import dev.millrace.api.file.Location;
import dev.millrace.api.file.OutputFile;
import dev.millrace.api.file.OutputFolder;
import dev.millrace.api.key.SortKey;
import dev.millrace.engine.definition.TransformDefinition;
import dev.millrace.engine.file.Destination;
import dev.millrace.engine.file.Folder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one transform sees while it plans. It notes what the transform asks for. */
final class TransformPlanning implements Planning {
  private static final List<Field> SOURCE_ERROR_FIELDS =
      List.of(
          new Field("file", Type.TEXT),
          new Field("line", Type.INTEGER),
          new Field("text", Type.TEXT));

  private final TransformDefinition definition;
  private final Map<String, PlannedInput> offered;
  private final Scope scope;
  private final Set<PlannedInput> taken = new LinkedHashSet<>();
  private final Map<String, PlannedOutput> outputs = new LinkedHashMap<>();
  private final List<Destination> destinations = new ArrayList<>();
  private final List<Folder> folders = new ArrayList<>();
  private final AtomicInteger slots = new AtomicInteger();
  private List<Input> separateHops = List.of();

  TransformPlanning(
      TransformDefinition definition, Map<String, PlannedInput> offered, Scope scope) {
    this.definition = definition;
    this.offered = offered;
    this.scope = scope;
    output(PlannedOutput.MAIN);
  }

  @Override
  public boolean hasInput() {
    return offered.containsKey(TransformDefinition.MAIN);
  }

  @Override
  public Input input() {
    return input(TransformDefinition.MAIN);
  }

  @Override
  public Input input(String name) {
    PlannedInput input = offered(name);
    taken.add(input);
    return input;
  }

  @Override
  public List<Input> hops() {
    if (separateHops.isEmpty()) {
      PlannedInput main = offered(TransformDefinition.MAIN);
      List<PlannedInput> each =
          main.hops().stream()
              .map(hop -> new PlannedInput(main.role(), List.of(hop), main.fields()))
              .toList();
      taken.addAll(each);
      separateHops = List.copyOf(each);
    }
    return separateHops;
  }

  private PlannedInput offered(String name) {
    PlannedInput input = offered.get(name);
    if (input != null) {
      return input;
    }
    String type = definition.keys().type();
    throw new Refusal(
        "from",
        name.equals(TransformDefinition.MAIN) && offered.isEmpty()
            ? type + " needs rows to read; name a transform in from"
            : "%s needs an input called %s; write from: {%s: ...}".formatted(type, name, name));
  }

  @Override
  public Output output() {
    return output(PlannedOutput.MAIN);
  }

  @Override
  public Output output(String name) {
    if (name.equals(PlannedOutput.ERRORS) || name.contains(".")) {
      throw new IllegalArgumentException("an output cannot be called \"" + name + "\"");
    }
    PlannedInput main = offered.get(TransformDefinition.MAIN);
    List<Field> passed = main == null ? List.of() : main.fields();
    return outputs.computeIfAbsent(
        name, absent -> new PlannedOutput(definition.name(), name, passed, slots));
  }

  @Override
  public List<String> partitionBy() {
    return definition.keys().partitionBy();
  }

  @Override
  public <T> Optional<T> extension(Class<T> point, String name) {
    return scope.catalog().extension(point, name);
  }

  @Override
  public Set<String> extensionNames(Class<?> point) {
    return scope.catalog().extensionNames(point);
  }

  @Override
  public <R extends Record> R connection(String name, Class<R> settings) {
    return scope.connections().bind(name, settings);
  }

  @Override
  public <T> T shared(Object key, Class<T> type, Supplier<? extends T> maker) {
    return type.cast(scope.shared().computeIfAbsent(key, absent -> maker.get()));
  }

  @Override
  public List<InputFile> reads(Location location, Http http) {
    return scope.files().reads(location, http, definition.name());
  }

  @Override
  public OutputFile writes(Location location) {
    Destination destination = scope.files().writes(location, definition.name());
    destinations.add(destination);
    return destination;
  }

  @Override
  public OutputFolder writesIn(Location location) {
    Folder folder = scope.files().writesIn(location, definition.name());
    folders.add(folder);
    return folder;
  }

  /** Ends the planning, and checks that the file gives what the transform takes. */
  PlannedTransform finish(
      Plan plan, ClassLoader loader, @Nullable String copiesForAll, @Nullable String addedBecause) {
    Work work = plan.work();
    if (!(work instanceof Work.InSplits
        || work instanceof Work.Single
        || work instanceof Work.ByKey)) {
      input();
    }
    List<PlannedInput> inputs = List.copyOf(taken);
    checkAllTaken(inputs);
    List<SortKey> inputOrder =
        plan.keepsOrder() && !inputs.isEmpty() && separateHops.size() < 2
            ? PlannedTransform.primary(inputs).order()
            : List.of();
    List<PlannedOutput> all = new ArrayList<>(outputs.values());
    for (PlannedOutput output : all) {
      boolean sorted = output.name().equals(PlannedOutput.MAIN) && !plan.order().isEmpty();
      output.settle(sorted ? plan.order() : output.inherited(inputOrder));
    }
    all.add(errorsOutput(inputs));
    return new PlannedTransform(
        definition,
        plan,
        loader,
        CopyRules.copies(definition.keys(), plan, copiesForAll),
        inputs,
        all,
        slots.get(),
        CopyRules.partitions(definition.keys(), work, inputs),
        destinations,
        folders,
        addedBecause);
  }

  private void checkAllTaken(List<PlannedInput> inputs) {
    if (!separateHops.isEmpty() && taken.contains(offered.get(TransformDefinition.MAIN))) {
      throw new IllegalStateException("it takes its main input both whole and hop by hop");
    }
    List<String> roles = inputs.stream().map(PlannedInput::role).distinct().toList();
    String type = definition.keys().type();
    for (String role : offered.keySet()) {
      if (roles.isEmpty()) {
        throw new Refusal("from", type + " is a source and reads no rows; remove from");
      }
      if (!roles.contains(role)) {
        throw new Refusal(
            role, type + " has no input \"" + role + "\"; " + Refusal.suggest(role, roles));
      }
    }
  }

  private PlannedOutput errorsOutput(List<PlannedInput> inputs) {
    List<Field> fields =
        inputs.isEmpty() ? SOURCE_ERROR_FIELDS : PlannedTransform.primary(inputs).fields();
    PlannedOutput errors =
        new PlannedOutput(definition.name(), PlannedOutput.ERRORS, fields, slots);
    String name = "error";
    for (int number = 2; errors.has(name); number++) {
      name = "error_" + number;
    }
    errors.add(new Field(name, Type.TEXT));
    errors.settle(List.of());
    return errors;
  }
}
