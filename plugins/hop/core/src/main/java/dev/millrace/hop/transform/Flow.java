package dev.millrace.hop.transform;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Refusal;
import dev.millrace.api.data.Type;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.Sql;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One Hop transform, or one copy of it, while its native transforms are added. The plugin sees to
 * hops, copies, names and error hops.
 */
public final class Flow {
  /** Ends a recipe that needs the fields of rows that never come, as behind a disabled hop. */
  static final class NoRows extends RuntimeException {}

  final List<Step> steps = new ArrayList<>();
  final Map<String, List<Rows>> targets = new LinkedHashMap<>();
  final List<Rows> errors = new ArrayList<>();
  @Nullable Rows main;
  @Nullable String errorCode;
  ErrorHop.@Nullable Rejection rejection;
  List<String> notRejected = List.of();

  private final HopPipeline pipeline;
  private final HopTransform transform;
  private final Site site;
  private final Map<String, List<Rows>> hops;
  private final Function<String, List<Rows>> ends;
  private final Map<String, Rows> merged = new HashMap<>();
  private final Set<Step> routed = new HashSet<>();

  /**
   * Starts one.
   *
   * @param hops for each transform that leads here, its rows; none if it is switched off
   */
  Flow(
      HopPipeline pipeline,
      HopTransform transform,
      Site site,
      Map<String, List<Rows>> hops,
      Function<String, List<Rows>> ends) {
    this.pipeline = pipeline;
    this.transform = transform;
    this.site = site;
    this.hops = hops;
    this.ends = ends;
  }

  /** Returns the Hop transform's name. */
  public String name() {
    return transform.name;
  }

  /** Returns the file that is being translated. */
  public Site site() {
    return site;
  }

  /** Returns the variables, with this transform's internal ones. */
  public Variables variables() {
    return site.variables();
  }

  /** Returns whether the file has a transform. A deleted target's name can stay in an option. */
  public boolean exists(String other) {
    return pipeline.exists(other);
  }

  /** Returns the options of all the file's transforms, for the few that depend on each other. */
  public List<Options> neighbours() {
    return pipeline.all;
  }

  /** Returns the options of the transforms that get its rows, at once or through others. */
  public List<Options> downstream() {
    return pipeline.after(name()).stream().map(each -> each.options).toList();
  }

  /** Returns the transforms that lead here and are not read apart, in the order of their hops. */
  public List<String> sources() {
    return hops.keySet().stream()
        .filter(source -> !transform.traits.apart.contains(source))
        .toList();
  }

  /** Returns whether any hop leads away from here. */
  public boolean hasOutput() {
    return pipeline.hops.stream().anyMatch(hop -> hop.from().equals(transform.name));
  }

  /** Returns whether any hop leads here that is not read apart. */
  public boolean hasInput() {
    return !sources().isEmpty();
  }

  /** Returns whether {@link #input} can have rows. If not, that call switches the transform off. */
  public boolean getsRows() {
    return sources().stream().anyMatch(source -> !requireNonNull(hops.get(source)).isEmpty());
  }

  /** Returns the rows of all the {@link #sources}, interleaved. */
  public Rows input() {
    return merge(
        "",
        sources().stream().flatMap(source -> requireNonNull(hops.get(source)).stream()).toList());
  }

  /** Returns the rows of one hop. */
  public Rows from(String source) {
    List<Rows> rows = hops.get(pipeline.exact(source));
    if (rows == null) {
      throw new Refusal(
          "it reads " + Failure.quote(source) + ", from which no enabled hop leads to it");
    }
    return merge("from " + source, rows);
  }

  /** Returns the rows of one hop apart for each copy that they come from; none if it is off. */
  public List<Rows> lanesFrom(String source) {
    List<Rows> lanes = hops.get(pipeline.exact(source));
    return lanes == null || lanes.size() == 1
        ? List.of(from(source))
        : lanes.stream().map(lane -> junction("input", List.of(lane))).toList();
  }

  private Rows merge(String key, List<Rows> lanes) {
    if (lanes.isEmpty()) {
      throw new NoRows();
    }
    ErrorHop errorHop = transform.errorHop;
    return merged.computeIfAbsent(
        key,
        absent -> {
          List<Rows> alike =
              lanes.size() > 1 && takesAnyFields() && lanes.stream().allMatch(Rows::areKnown)
                  ? united(lanes)
                  : lanes;
          Rows joined = heldUntil(junction("input", alike), pipeline.commits.awaitedBy(transform));
          return errorHop == null ? joined : errorHop.limits().numbered(this, joined);
        });
  }

  private boolean takesAnyFields() {
    return transform.traits.takesAnyFields
        && pipeline.after(name()).stream().allMatch(each -> each.traits.takesAnyFields);
  }

  /**
   * Gives each of some rows the fields of all, with null in those that it lacks. A name that comes
   * with a second type becomes a second field.
   */
  public List<Rows> united(List<Rows> all) {
    Map<String, HopField> union = new LinkedHashMap<>();
    Function<HopField, String> key = field -> field.name() + ": " + field.type().type();
    for (Rows rows : all) {
      for (HopField field : rows.fields()) {
        List<String> taken = union.values().stream().map(HopField::name).toList();
        union.putIfAbsent(
            key.apply(field),
            taken.contains(field.name()) ? field.named(Rows.freeName(field.name(), taken)) : field);
      }
    }
    List<Rows> alike = new ArrayList<>();
    for (Rows rows : all) {
      Map<String, String> own = new HashMap<>();
      rows.fields().forEach(field -> own.put(key.apply(field), field.name()));
      Map<HopField, String> nulls = new LinkedHashMap<>();
      Map<HopField, String> sources = new LinkedHashMap<>();
      union.forEach(
          (wanted, field) -> {
            String source = own.get(wanted);
            if (source == null) {
              source = rows.freeName("hop null " + nulls.size());
              nulls.put(field.named(source), Sql.constant(null, field.type().type()));
            }
            sources.put(field, source);
          });
      alike.add(rows.in(this).calculate(nulls).select(sources));
    }
    return alike;
  }

  /** Adds a step that only joins or parts hops. */
  Rows junction(String role, List<Rows> rows) {
    Rows joined = add("dummy", Map.of(), Map.of(Step.MAIN, rows));
    joined.port().step().keys.clear();
    joined.port().step().junction = true;
    joined.port().step().optional = true;
    joined.port().step().name = name() + " (" + role + ")";
    return joined;
  }

  /**
   * Returns some rows, held back until transforms that this one {@linkplain Traits#awaits awaits}
   * have ended.
   */
  public Rows heldUntil(Rows rows, List<String> others) {
    Rows held = rows;
    for (String other : others) {
      // Each has fields of its own, so they cannot share an input.
      for (Rows end : ends.apply(pipeline.exact(other))) {
        held =
            add("hold", Map.of(), Map.of(Step.MAIN, List.of(held), "until", List.of(end.in(this))));
      }
    }
    return held;
  }

  /** Returns whether it writes to a database, and the pipeline runs files that may do so too. */
  public boolean writesBesideOtherRuns() {
    return !pipeline.commits.awaitedBy(transform).isEmpty();
  }

  /** Adds a native source. */
  public Rows source(String type, Map<String, ?> with) {
    return add(type, with, Map.of());
  }

  /** Adds a native transform with named inputs, or with several hops in the input {@code main}. */
  public Rows add(String type, Map<String, ?> with, Map<String, List<Rows>> inputs) {
    Step step = new Step(transform, type, with, new TreeMap<>(inputs), site);
    // Elsewhere the optimiser chooses.
    if (!transform.copies.equals("1")) {
      step.keys.put("copies", "auto");
    }
    steps.add(step);
    return new Rows(this, new Step.Port(step, ""), Map.of());
  }

  /** Gives rows to the transform's hops, which share them as Hop does. */
  public void give(Rows rows) {
    main = handlesErrors() ? ErrorLimits.unnumbered(rows) : rows;
  }

  /**
   * Gives rows to the hop to one {@linkplain Traits#sendsTo target}. They are dropped if that hop
   * is disabled.
   */
  public void give(String target, Rows rows) {
    targets.computeIfAbsent(pipeline.exact(target), absent -> new ArrayList<>()).add(rows);
  }

  /** Returns whether the transform has an enabled error hop. */
  public boolean handlesErrors() {
    return transform.errorHop != null;
  }

  /**
   * Gives rows to the error hop, if there is one. They have the input's fields, and the cause in
   * their last. Without this, the hop gets the errors of each step that still sees the input's
   * fields as they came, so do what can fail first; a row that fails later ends the run.
   */
  public void reject(Rows rows) {
    errors.add(rows);
    routed.add(rows.port().step());
  }

  /**
   * Gives the error hop, if there is one, these rows and no others. They keep all their fields.
   *
   * @param description an expression
   * @param fields the names of the fields at fault, as Hop reports them
   */
  public void rejectOnly(Rows rows, String description, String fields, String code) {
    rejection =
        new ErrorHop.Rejection(
            rows,
            "1",
            description,
            Sql.constant(fields.isEmpty() ? null : fields, Type.TEXT),
            Sql.text(code));
  }

  /** Like the other {@code rejectOnly}, for rows that say what is wrong in two fields, which go. */
  public void rejectOnly(Rows rows, HopField description, HopField fields, String code) {
    rejection = new ErrorHop.Rejection(rows, "1", description.sql(), fields.sql(), Sql.text(code));
    notRejected = List.of(description.name(), fields.name());
  }

  /** Like the other {@code rejectOnly}, for rows that also have their code in a field. */
  public void rejectOnly(Rows rows, HopField description, HopField fields, HopField code) {
    rejection = new ErrorHop.Rejection(rows, "1", description.sql(), fields.sql(), code.sql());
    notRejected = List.of(description.name(), fields.name(), code.name());
  }

  /**
   * Gives the error hop, if there is one, the input's fields of these rows and no others, with an
   * expression for each thing that Hop says about them.
   */
  public void rejectInput(Rows rows, String count, String description, String fields, String code) {
    rejection = new ErrorHop.Rejection(rows, count, description, fields, code);
    notRejected = rows.names().stream().filter(name -> !input().names().contains(name)).toList();
  }

  /** Sets the code that the error hop gives its rows, such as {@code SELECT001}. */
  public void codeErrors(String code) {
    errorCode = code;
  }

  /** Returns the errors of the steps that see the input's fields as they came. */
  List<Rows> ownErrors() {
    Set<Step> pristine =
        new HashSet<>(merged.values().stream().map(rows -> rows.port().step()).toList());
    Set<Step> starts = Set.copyOf(pristine);
    List<String> original = hasInput() ? input().names() : List.of();
    List<Rows> found = new ArrayList<>();
    for (Step step : List.copyOf(steps)) {
      Rows input = step.inputs.get(Step.MAIN);
      if (input == null || step.junction || !pristine.contains(input.port().step())) {
        continue;
      }
      Step before = input.port().step();
      String output = input.port().output();
      if (starts.contains(before)
          || (!output.equals("errors")
              && original.stream().allMatch(field -> before.passes(output, field)))) {
        pristine.add(step);
        if (!routed.contains(step)) {
          found.add(new Rows(this, new Step.Port(step, "errors"), Map.of()));
        }
      }
    }
    return found;
  }
}
