package dev.millrace.engine.planner;

import dev.millrace.api.Input;
import dev.millrace.api.Output;
import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Refusal;
import dev.millrace.api.Work;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.key.SortKey;
import dev.millrace.engine.file.Destination;
import dev.millrace.engine.file.Folder;
import dev.millrace.engine.metrics.Dataset;
import dev.millrace.engine.plan.Basis;
import dev.millrace.engine.plan.Copies;
import dev.millrace.engine.plan.Effects;
import dev.millrace.engine.plan.Hop;
import dev.millrace.engine.plan.Place;
import dev.millrace.engine.plan.PlannedInput;
import dev.millrace.engine.plan.PlannedOutput;
import dev.millrace.engine.plan.PlannedTransform;
import dev.millrace.engine.plan.SendRule;
import dev.millrace.engine.plan.TransformOptions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Collects what one transform takes, gives and writes, and makes its part of the plan. */
public final class TransformBuilder {
  private static final List<Field> SOURCE_ERROR_FIELDS =
      List.of(
          new Field("file", Type.TEXT),
          new Field("line", Type.INTEGER),
          new Field("text", Type.TEXT));

  final String name;
  final Place place;
  final TransformOptions options;
  final List<Destination> files = new ArrayList<>();
  final List<Folder> folders = new ArrayList<>();
  long bytesRead;

  private final List<Dataset> datasets = new ArrayList<>();
  private final Map<String, InputBuilder> offered = new LinkedHashMap<>();
  private final Set<InputBuilder> taken = new LinkedHashSet<>();
  private final Map<String, OutputBuilder> outputs = new LinkedHashMap<>();
  private final AtomicInteger slots = new AtomicInteger();
  private List<Input> separateHops = List.of();
  private boolean takesMainWhole;
  private @Nullable String addedBecause;
  private String reference;

  public TransformBuilder(String name, Place place, TransformOptions options) {
    this.name = name;
    this.place = place;
    this.options = options;
    reference = name;
  }

  /** Starts one that the engine makes itself, in one copy. */
  public TransformBuilder(String name, Place place, String type, @Nullable SendRule send) {
    this(name, place, TransformOptions.plain(type, send));
  }

  /** Says why the planner has added it. */
  public TransformBuilder addedBecause(String reason) {
    addedBecause = reason;
    return this;
  }

  /** Notes something outside that it reads or writes. */
  public void declare(Dataset dataset) {
    datasets.add(dataset);
  }

  /** Lets its main output go by the name that the file reads another's under. */
  TransformBuilder standingFor(PlannedOutput original) {
    reference = original.reference();
    return this;
  }

  /** Gives it a main input of one hop. */
  public TransformBuilder reading(Hop hop) {
    return offer(Map.of(PlannedInput.MAIN, InputBuilder.of(hop)));
  }

  /** Gives it a main input with the hops and the fields of another transform's input. */
  public TransformBuilder readingAs(PlannedInput other) {
    return offer(
        Map.of(
            PlannedInput.MAIN, new InputBuilder(PlannedInput.MAIN, other.hops(), other.fields())));
  }

  /** Has its main output start with some fields, in place of the input's. */
  public TransformBuilder giving(List<Field> fields) {
    outputs.put(PlannedOutput.MAIN, new OutputBuilder(fields, slots));
    return this;
  }

  TransformBuilder offer(Map<String, InputBuilder> inputs) {
    offered.putAll(inputs);
    output(PlannedOutput.MAIN);
    return this;
  }

  boolean isOffered(String role) {
    return offered.containsKey(role);
  }

  /** See {@link Planning#input()}. */
  public Input input() {
    return input(PlannedInput.MAIN);
  }

  Input input(String role) {
    InputBuilder input = offered(role);
    if (taken.add(input) && role.equals(PlannedInput.MAIN)) {
      takesMainWhole = true;
      input.onWidening(field -> outputs.values().forEach(output -> output.follow(field)));
    }
    return input;
  }

  List<Input> hops() {
    if (separateHops.isEmpty()) {
      InputBuilder main = offered(PlannedInput.MAIN);
      List<InputBuilder> each =
          main.hops().stream()
              .map(hop -> new InputBuilder(main.role(), List.of(hop), main.fields()))
              .toList();
      taken.addAll(each);
      separateHops = List.copyOf(each);
    }
    return separateHops;
  }

  private InputBuilder offered(String role) {
    InputBuilder input = offered.get(role);
    if (input != null) {
      return input;
    }
    String type = options.type();
    throw new Refusal(
        "from",
        role.equals(PlannedInput.MAIN) && offered.isEmpty()
            ? type + " needs rows to read; name a transform in from"
            : "%s needs an input called %s; write from: {%s: ...}".formatted(type, role, role));
  }

  Output output(String output) {
    if (output.equals(PlannedOutput.ERRORS) || output.contains(".")) {
      throw new IllegalArgumentException("an output cannot be called \"" + output + "\"");
    }
    InputBuilder main = offered.get(PlannedInput.MAIN);
    List<Field> passed = main == null ? List.of() : main.fields();
    return outputs.computeIfAbsent(output, absent -> new OutputBuilder(passed, slots));
  }

  /** Returns the plan of a transform that only passes rows on, if it gets any. */
  Plan passing() {
    return isOffered(PlannedInput.MAIN)
        ? Plan.eachBatch(context -> context::emit)
            .keepingOrder()
            .ignoringPositions()
            .usingOnly(List.of())
            .passingFilters(input())
            .passingLimits(input())
        : Plan.of(context -> {});
  }

  /** Ends a transform that the engine makes itself. */
  public PlannedTransform build(Plan plan) {
    return build(plan, TransformBuilder.class.getClassLoader(), null, copies(plan, null));
  }

  /** Ends a transform that does a part of another's work. */
  public PlannedTransform buildFor(PlannedTransform whole, Plan part, Copies count) {
    return build(part, whole.classLoader(), null, count);
  }

  /** Ends a transform that only passes rows on, if it gets any. */
  PlannedTransform buildPassing() {
    return build(passing());
  }

  /** Returns the copies of a plan. Those for all transforms win over those in its options. */
  Copies copies(Plan plan, @Nullable String forAll) {
    return CopyRules.copies(options, plan, addedBecause == null ? forAll : null);
  }

  /** Ends it, and checks that it has been given what it takes. */
  PlannedTransform build(Plan plan, ClassLoader loader, @Nullable Basis basis, Copies count) {
    Work work = plan.work();
    if (!(work instanceof Work.InSplits
        || work instanceof Work.Single
        || work instanceof Work.ByKey)) {
      input();
    }
    checkAllTaken();
    InputBuilder primary =
        taken.stream()
            .min(Comparator.comparing(input -> !input.role().equals(PlannedInput.MAIN)))
            .orElse(null);
    List<PlannedOutput> all = buildOutputs(plan, primary);

    Map<Input, List<String>> keys = CopyRules.partitions(options, work, taken, primary);
    return new PlannedTransform(
        name,
        place,
        options,
        plan,
        loader,
        count,
        taken.stream().map(input -> input.build(keys.get(input))).toList(),
        all,
        slots.get(),
        effects(plan),
        addedBecause,
        basis);
  }

  private void checkAllTaken() {
    if (!separateHops.isEmpty() && takesMainWhole) {
      throw new IllegalStateException("it takes its main input both whole and hop by hop");
    }
    List<String> roles = taken.stream().map(InputBuilder::role).distinct().toList();
    String type = options.type();
    for (String role : offered.keySet()) {
      if (roles.isEmpty()) {
        throw new Refusal("from", type + " is a source and reads no rows; remove from");
      } else if (!roles.contains(role)) {
        throw new Refusal(
            role, type + " has no input \"" + role + "\"; " + Refusal.suggest(role, roles));
      }
    }
  }

  private List<PlannedOutput> buildOutputs(Plan plan, @Nullable InputBuilder primary) {
    output(PlannedOutput.MAIN);
    List<SortKey> inputOrder =
        plan.keepsOrder() && primary != null && separateHops.size() < 2
            ? primary.order()
            : List.of();
    List<PlannedOutput> all = new ArrayList<>();
    outputs.forEach(
        (output, builder) -> {
          boolean main = output.equals(PlannedOutput.MAIN);
          List<SortKey> order =
              main && !plan.order().isEmpty() ? plan.order() : builder.inherited(inputOrder);
          all.add(builder.build(name, output, main ? reference : name + "." + output, order));
        });
    OutputBuilder errors =
        new OutputBuilder(primary == null ? SOURCE_ERROR_FIELDS : primary.fields(), slots);
    String field = "error";
    for (int number = 2; errors.has(field); number++) {
      field = "error_" + number;
    }
    errors.add(new Field(field, Type.TEXT));
    all.add(errors.build(name, PlannedOutput.ERRORS, name + "." + PlannedOutput.ERRORS, List.of()));
    return List.copyOf(all);
  }

  private Effects effects(Plan plan) {
    List<String> sideEffects = new ArrayList<>(plan.sideEffects());
    for (Destination file : files) {
      if (file instanceof Destination.Direct) {
        sideEffects.add("writes " + file.name());
      }
    }
    return new Effects(
        List.copyOf(files),
        List.copyOf(folders),
        List.copyOf(sideEffects),
        bytesRead,
        List.copyOf(datasets));
  }
}
