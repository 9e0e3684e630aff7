package dev.millrace.soak;

import dev.millrace.soak.plugin.Misbehave;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A random pipeline, and the files of its folder before and after a run that succeeds. */
final class RandomPipeline {
  static final String OUT = "out";
  static final String MARK = "struck";
  private static final int MOST_STEPS = 7;
  private static final int MOST_SPLIT_FILES = 6;

  /** Filling and reading them back costs more than the run itself. */
  private static final int RUNS_FOR_EACH_WITH_STORES = 10;

  final Map<String, String> inputs = new TreeMap<>();

  /** By their paths in {@link #OUT}. */
  final Map<String, String> before = new TreeMap<>();

  final Map<String, String> after = new TreeMap<>();

  final Map<Store, List<Row>> read = new LinkedHashMap<>();
  final List<StoreSite.Written> written = new ArrayList<>();
  final boolean optimises;

  private final boolean hasStores;
  private final Dice dice;
  private final Graph graph;
  private final Sources sources;
  private final Steps steps;
  private final KeyedSteps keyed;
  private final List<Flow> flows = new ArrayList<>();

  /**
   * Makes one whose sources have at most some rows.
   *
   * @param sorts whether it must hold rows, so that little memory makes it spill
   * @param misbehaviour what one of its transforms does at one row
   * @param mayHaveStores whether it may use more than plain CSV files on disk
   */
  RandomPipeline(
      Dice dice,
      int rows,
      boolean sorts,
      Misbehave.@Nullable How misbehaviour,
      boolean mayHaveStores) {
    this.dice = dice;
    optimises = !dice.oneIn(3);
    hasStores = mayHaveStores && dice.oneIn(RUNS_FOR_EACH_WITH_STORES);
    graph = new Graph(dice);
    sources = new Sources(dice, graph, inputs, hasStores ? read : null);
    steps = new Steps(dice, graph);
    keyed = new KeyedSteps(dice, graph, steps);
    Flow first = sources.any(rows);
    flows.add(first);
    if (sorts) {
      flows.add(steps.sort(first));
    }
    int count = 1 + dice.below(MOST_STEPS);
    int faulty = dice.below(count);
    for (int step = 0; step < count; step++) {
      if (step == faulty && misbehaviour != null) {
        flows.add(misbehave(misbehaviour));
      }
      flows.addAll(step(rows));
    }
    for (int flow = 0; flow < flows.size(); flow++) {
      if (!graph.isRead(flows.get(flow)) || dice.oneIn(8)) {
        write(flows.get(flow), "file-" + flow);
      }
    }
  }

  String yaml() {
    return graph.yaml();
  }

  private List<Flow> step(int rows) {
    Flow in = dice.oneIn(2) ? flows.get(flows.size() - 1) : dice.pick(flows);
    return switch (dice.below(6)) {
      case 0 -> steps.filter(in);
      case 1 -> dice.oneIn(2) ? steps.errors(in) : keyed.unique(in);
      case 2 -> steps.distribute(stepWithOneOutput(in, rows));
      default -> {
        Flow out = stepWithOneOutput(in, rows);
        yield List.of(dice.oneIn(10) ? steps.balance(out) : out);
      }
    };
  }

  private Flow stepWithOneOutput(Flow in, int rows) {
    return switch (dice.below(12)) {
      case 0 -> sources.any(dice.below(rows + 1));
      case 1 -> steps.calculate(in);
      case 2 -> steps.renumber(in);
      case 3 -> steps.limit(in);
      case 4 -> steps.sort(in);
      case 5 -> keyed.group(in);
      case 6 -> keyed.window(in);
      case 7 -> steps.merge(in, dice.pick(flows));
      case 8 -> steps.append(in, dice.pick(flows));
      case 9 -> steps.interleave(in, dice.pick(flows));
      case 10 -> keyed.lookup(in, dice.pick(flows));
      default -> keyed.join(in, dice.pick(flows));
    };
  }

  private Flow misbehave(Misbehave.How how) {
    Flow in = dice.pick(flows.stream().filter(flow -> !flow.rows().isEmpty()).toList());
    String settings =
        "at: %d, how: %s, mark: %s"
            .formatted(dice.below(in.rows().size()), how.name().toLowerCase(Locale.ROOT), MARK);
    return new Flow(graph.add("misbehave", settings, in.name()), in.rows());
  }

  private void write(Flow flow, String name) {
    if (hasStores && !dice.oneIn(3)) {
      store(flow);
      return;
    }
    Map<@Nullable Object, List<Row>> groups = KeyedSteps.byKey(flow, "k");
    if (groups.size() <= MOST_SPLIT_FILES && dice.oneIn(3)) {
      groups.forEach(
          (key, rows) ->
              after.put(
                  name + "/" + (key == null ? "%null" : key) + "/rows.csv",
                  Row.HEADER + Row.lines(rows)));
      output(flow, name + "/{k}/rows.csv", ", split-by: k");
      return;
    }
    String file = (dice.oneIn(4) ? name + "/below/" : "") + name + ".csv";
    String old = Row.HEADER + "0,0,old\n";
    boolean exists = dice.oneIn(2);
    boolean appends = dice.oneIn(4);
    if (exists) {
      before.put(file, old);
    }
    after.put(file, (exists && appends ? old : Row.HEADER) + Row.lines(flow.rows()));
    output(flow, file, appends ? ", append: true" : "");
  }

  private void store(Flow flow) {
    Store store = Store.any(dice, "out_" + written.size(), true);
    boolean appends = store.isTable() && dice.oneIn(2);
    List<Row> old = dice.oneIn(2) ? List.of(new Row(0, 0L, "old")) : null;
    written.add(new StoreSite.Written(store, old, appends, flow.rows()));
    String rows = graph.add("select", "fields: [id, k, t]", flow.name());
    graph.add(store.outputType(), store.outputSettings(appends), rows);
  }

  private void output(Flow flow, String file, String more) {
    String settings = "file: '" + OUT + "/" + file + "', fields: [id, k, t]" + more;
    graph.add("csv-output", settings, flow.name());
  }
}
