package dev.millrace.api;

import dev.millrace.api.call.Call;
import dev.millrace.api.call.Callee;
import dev.millrace.api.call.Caller;
import dev.millrace.api.data.Field;
import dev.millrace.api.filter.Condition;
import dev.millrace.api.key.SortKey;
import dev.millrace.api.row.RowFunction;
import dev.millrace.api.run.BatchFunction;
import dev.millrace.api.run.ClusterSink;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Opener;
import dev.millrace.api.run.Sink;
import dev.millrace.api.run.Splits;
import dev.millrace.api.run.Task;
import dev.millrace.api.run.Transaction;
import dev.millrace.api.settings.Argument;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a transform runs. The factory method that makes a plan declares what its copies need, and the
 * engine deals rows and restores their order to match:
 *
 * <ul>
 *   <li>any rows: {@link #eachRow}, {@link #eachBatch}, {@link #sink}
 *   <li>any rows, and the whole of other inputs: {@link #eachBatchAfter}
 *   <li>pieces that one serial step cuts: {@link #inSplits}
 *   <li>all the rows of a key: {@link #byKey}
 *   <li>a share, which another transform recombines: {@link #inShares}
 *   <li>everything, in a single copy: {@link #of}, which is always correct
 * </ul>
 */
public final class Plan {
  private final Work work;

  // None of these changes once the plan has been returned.
  private List<SortKey> order = List.of();
  private boolean keepsOrder;
  private List<String> sideEffects = List.of();
  private Set<Trait> traits = Set.of();
  private List<Input> streamed = List.of();
  private @Nullable Set<String> used;
  private Map<Input, Needs> needs = Map.of();
  private @Nullable TwoSteps twoSteps;
  private @Nullable ClusterSink clusterSink;

  private enum Trait {
    CLOSES_EARLY,
    WRITES,
    OWN_TRANSACTIONS,
    IGNORES_POSITIONS,
    IN_RANGES,
    IN_ONE_TASK,
    COMPUTES
  }

  private Plan(Work work, boolean keepsOrder) {
    this.work = work;
    this.keepsOrder = keepsOrder;
  }

  private Plan copy() {
    return doing(work);
  }

  /** For an engine, returns this plan with other work of the same kind. */
  public Plan doing(Work other) {
    Plan copy = new Plan(other, keepsOrder);
    copy.order = order;
    copy.sideEffects = sideEffects;
    copy.traits = traits;
    copy.streamed = streamed;
    copy.used = used;
    copy.needs = needs;
    copy.twoSteps = twoSteps;
    copy.clusterSink = clusterSink;
    return copy;
  }

  private Plan with(Trait trait) {
    Plan plan = copy();
    plan.traits = EnumSet.of(trait);
    plan.traits.addAll(traits);
    return plan;
  }

  private Plan with(Input input, Needs more) {
    Plan plan = copy();
    plan.needs = new HashMap<>(needs);
    plan.needs.put(input, needsOf(input).and(more));
    return plan;
  }

  /**
   * Calls a function for each row of the main input. All copies share the function, and its result
   * must depend on that row alone. Fields that it does not write pass through.
   */
  public static Plan eachRow(RowFunction function) {
    return eachRowWith(context -> function);
  }

  /**
   * Like {@link #eachRow}, with a function made for each copy, which may hold a buffer or cache.
   */
  public static Plan eachRowWith(Opener<RowFunction> perCopy) {
    return new Plan(new Work.EachRow(perCopy), true);
  }

  /**
   * Calls a function, made for each copy, for batches of the main input. What it emits for a row
   * must depend on that row and its position alone, and must be emitted before the call returns.
   * Emitted batches are derived from the one that was read, so that they keep its positions.
   */
  public static Plan eachBatch(Opener<BatchFunction> perCopy) {
    return eachBatchAfter(context -> perCopy);
  }

  /**
   * Like {@link #eachBatch}, after a step that runs once. That step may read other inputs with
   * {@link Context#next}, to build something that all copies then share without changing it.
   */
  public static Plan eachBatchAfter(Opener<Opener<BatchFunction>> once) {
    return new Plan(new Work.EachBatch(once), false);
  }

  /** Runs a source, or other work that a serial step cuts into pieces for the copies. */
  public static <S> Plan inSplits(Splits<S> splits) {
    return new Plan(new Work.InSplits<>(splits), false);
  }

  /** Writes the main input somewhere, and passes its rows on. */
  public static <C> Plan sink(Sink<C> sink) {
    return new Plan(new Work.ToSink<>(sink), true).writing();
  }

  /** Runs a task in a single copy, which sees every row. The planner refuses more copies. */
  public static Plan of(Task task) {
    return new Plan(new Work.Single(task), false);
  }

  /**
   * Runs a task in each copy, and gives all the rows of one key to one copy. State must be kept for
   * each key, never for the copy as a whole.
   *
   * <p>Each emitted row must stand at the position of a row that the copy read (for a group, its
   * first), and on each output positions must not go down. Rows of an input that was asked for
   * later in planning stand after all the rows of an earlier one.
   *
   * @param keys for every input, its key fields, of which none means a single copy; the types must
   *     agree between inputs
   */
  public static Plan byKey(Map<Input, List<String>> keys, Task task) {
    return new Plan(new Work.ByKey(Map.copyOf(keys), task), false);
  }

  /**
   * Runs a task in each copy on a share of the main input, dealt in turns. Emitted rows keep the
   * positions that they were read at.
   *
   * @param recombiner the type of the transform that makes one stream of the shares, which it gets
   *     as {@link Planning#hops}; the planner adds one, with no settings, unless one follows
   */
  public static Plan inShares(String recombiner, Task task) {
    return new Plan(new Work.InShares(recombiner, task), false);
  }

  /**
   * Puts another pipeline's transforms in this one's place, in the same run. This transform's input
   * and output are that pipeline's {@link Caller}.
   */
  public static Plan inline(Callee pipeline, Map<String, Argument> arguments) {
    return new Plan(new Work.Inline(new Call(pipeline, arguments)), false);
  }

  /** Returns this plan, declaring that its main output is in the given order. */
  public Plan sortedBy(List<SortKey> keys) {
    Plan plan = copy();
    plan.order = List.copyOf(keys);
    plan.keepsOrder = false;
    return plan;
  }

  /**
   * Returns this plan, declaring that rows leave in the order in which they came, and that each
   * field that its outputs take over from the main input keeps its values.
   */
  public Plan keepingOrder() {
    Plan plan = sortedBy(List.of());
    plan.keepsOrder = true;
    return plan;
  }

  /**
   * Returns this plan, declaring something that a failed run cannot take back. {@code explain}
   * lists it, and the transform runs to its end even if nothing needs its rows.
   *
   * @param effect completes a sentence about the transform, such as "sends mail"
   */
  public Plan withSideEffect(String effect) {
    Plan plan = copy();
    plan.sideEffects = Stream.concat(sideEffects.stream(), Stream.of(effect)).toList();
    return plan;
  }

  /**
   * Returns this plan, declaring that it may {@linkplain Context#close close} its inputs early. A
   * row that fails before it, and that it turns out not to need, then does not fail the run.
   */
  public Plan closingEarly() {
    return with(Trait.CLOSES_EARLY);
  }

  /**
   * Returns this plan, declaring that it changes something that belongs to the whole run: a {@link
   * Transaction}, as a sink does, or {@linkplain Planning#shared shared} state that others read. It
   * runs to its end even if nothing needs its rows. In a {@linkplain Context#isDryRun dry run} it
   * must change nothing outside the run.
   */
  public Plan writing() {
    return with(Trait.WRITES);
  }

  /**
   * Returns this plan, declaring that it is {@link #writing}, and runs files {@linkplain
   * dev.millrace.api.call.Calls#inOwnTransaction in their own transactions}. {@code explain} lists
   * that like a side effect, but a preview can still run it.
   */
  public Plan withOwnTransactions() {
    return writing().with(Trait.OWN_TRANSACTIONS);
  }

  /**
   * Returns this plan of {@link #eachRow} or {@link #eachBatch}, declaring that no value that it
   * gives depends on a row's position. A cluster then need not count the rows before it.
   */
  public Plan ignoringPositions() {
    return with(Trait.IGNORES_POSITIONS);
  }

  /**
   * Returns this plan, declaring that each row that it gives follows from one row of some inputs
   * and from the whole of the others, whatever their positions. The results of an earlier input in
   * the list come first. A cluster may then cut these inputs anywhere, and copy the others.
   */
  public Plan streaming(List<Input> inputs) {
    Plan plan = ignoringPositions();
    plan.streamed = List.copyOf(inputs);
    return plan;
  }

  /**
   * Returns this plan of {@link #inShares}, declaring that shares may be ranges of its {@linkplain
   * #sortedBy order}, whose results then need only be put end to end.
   */
  public Plan inRanges() {
    return with(Trait.IN_RANGES);
  }

  /**
   * Returns this plan, declaring that what its copies share must not be multiplied, as a rate limit
   * would be by the tasks of a cluster. It then runs in one of them, with all its copies.
   */
  public Plan inOneTask() {
    return with(Trait.IN_ONE_TASK);
  }

  /**
   * Returns this plan, declaring that it looks at only some fields of its main input, and drops
   * each other one, passes it on under its own name, or says what {@linkplain Output#derives comes
   * from it}. A source can then skip what nothing uses.
   */
  public Plan usingOnly(Collection<String> fields) {
    Plan plan = copy();
    plan.used = Set.copyOf(fields);
    return plan;
  }

  /**
   * Like {@link #usingOnly(Collection)}, for any input. Its key counts as looked at. What it
   * {@linkplain Output#derives derives} from other fields it leaves out if that is {@linkplain
   * Context#isUsed unused}, since they then hold nulls.
   */
  public Plan usingOnly(Input input, Collection<String> fields) {
    return with(input, new Needs(Set.copyOf(fields), List.of(), Long.MAX_VALUE, Set.of(), false));
  }

  /**
   * Returns this plan, declaring that its main output is the same without any rows of an input that
   * do not meet some conditions. Such rows may then be left out before they reach it.
   */
  public Plan dropping(Input input, List<Condition> conditions) {
    return with(input, new Needs(null, conditions, Long.MAX_VALUE, Set.of(), false));
  }

  /** Returns this plan, declaring that only so many of an input's first rows matter to it. */
  public Plan readingAtMost(Input input, long rows) {
    return with(input, new Needs(null, List.of(), rows, Set.of(), false));
  }

  /**
   * Returns this plan, declaring that it makes no difference whether rows are filtered by some
   * fields of an input before it, or after it by the fields that hold the same values: those that
   * pass through, and those that it {@linkplain Output#carries carries}. A transform that is there
   * to check every row must not say so.
   */
  public Plan passingFilters(Input input, Collection<String> fields) {
    return with(input, new Needs(null, List.of(), Long.MAX_VALUE, Set.copyOf(fields), false));
  }

  /** Like {@link #passingFilters(Input, Collection)}, for all of the input's fields. */
  public Plan passingFilters(Input input) {
    return passingFilters(input, input.fields().stream().map(Field::name).toList());
  }

  /**
   * Returns this plan, declaring that, unless it rejects any, the first rows of its main output
   * follow from at most as many first rows of an input.
   */
  public Plan passingLimits(Input input) {
    return with(input, new Needs(null, List.of(), Long.MAX_VALUE, Set.of(), true));
  }

  /**
   * Returns this plan, declaring that it spends its time computing and troubles no server. For
   * large files, it may then get copies that the user has not asked for.
   */
  public Plan computing() {
    return with(Trait.COMPUTES);
  }

  /** Returns this plan of {@link #byKey} on one input, with another way to run it in copies. */
  public Plan orIn(TwoSteps steps) {
    Plan plan = copy();
    plan.twoSteps = steps;
    return plan;
  }

  /** Returns this plan of a {@link #sink}, with a way for all the tasks of a cluster to write. */
  public Plan orInTasks(ClusterSink sink) {
    Plan plan = copy();
    plan.clusterSink = sink;
    return plan;
  }

  /** Returns what {@link #orInTasks} declared. */
  public Optional<ClusterSink> clusterSink() {
    return Optional.ofNullable(clusterSink);
  }

  /** Returns what has been declared about an input. */
  public Needs needsOf(Input input) {
    return needs.getOrDefault(input, Needs.EVERYTHING);
  }

  /** Returns whether {@link #computing} was declared. */
  public boolean computes() {
    return traits.contains(Trait.COMPUTES);
  }

  /** Returns what {@link #orIn} declared. */
  public Optional<TwoSteps> twoSteps() {
    return Optional.ofNullable(twoSteps);
  }

  /** Returns what {@link #usingOnly(Collection)} declared. */
  public Optional<Set<String>> usedFields() {
    return Optional.ofNullable(used);
  }

  /** Returns whether {@link #ignoringPositions} or {@link #streaming} was declared. */
  public boolean ignoresPositions() {
    return traits.contains(Trait.IGNORES_POSITIONS);
  }

  /** Returns what {@link #streaming} declared, or an empty list. */
  public List<Input> streamed() {
    return streamed;
  }

  /** Returns whether {@link #inRanges} was declared. */
  public boolean takesRanges() {
    return traits.contains(Trait.IN_RANGES);
  }

  /** Returns whether it has declared {@link #inOneTask}. */
  public boolean needsOneTask() {
    return traits.contains(Trait.IN_ONE_TASK);
  }

  /** Returns whether this is a sink, or {@link #writing} was declared. */
  public boolean writes() {
    return traits.contains(Trait.WRITES);
  }

  /** Returns whether {@link #withOwnTransactions} was declared. */
  public boolean hasOwnTransactions() {
    return traits.contains(Trait.OWN_TRANSACTIONS);
  }

  /** Returns whether {@link #closingEarly} was declared. */
  public boolean closesEarly() {
    return traits.contains(Trait.CLOSES_EARLY);
  }

  /** Returns what runs. */
  public Work work() {
    return work;
  }

  /** Returns what {@link #sortedBy} declared, or an empty list. */
  public List<SortKey> order() {
    return order;
  }

  /** Returns whether the input's order holds for the outputs. */
  public boolean keepsOrder() {
    return keepsOrder;
  }

  /** Returns what {@link #withSideEffect} declared. */
  public List<String> sideEffects() {
    return sideEffects;
  }
}
