package dev.millrace.soak;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Where a random pipeline's rows come from. */
final class Sources {
  private static final List<String> AWKWARD = List.of("", " ", "a,b", "say \"é\"", "two\nlines");

  private final Dice dice;
  private final Graph graph;
  private final Map<String, String> files;
  private final @Nullable Map<Store, List<Row>> stores;

  /** Takes the maps to which it adds CSV files, by name, and any other stores that it may read. */
  Sources(
      Dice dice, Graph graph, Map<String, String> files, @Nullable Map<Store, List<Row>> stores) {
    this.stores = stores;
    this.dice = dice;
    this.graph = graph;
    this.files = files;
  }

  Flow any(int count) {
    int keys = dice.magnitude(count + 1);
    return dice.oneIn(3) ? generated(count, keys) : file(count, keys);
  }

  private Flow generated(int count, int keys) {
    String rows = graph.add("generate", "rows: " + count + ", fields: {t: g, k: 0}");
    String ids = graph.add("sequence", "field: id", rows);
    return new Flow(
        graph.add("calculate", "fields: {k: id % " + keys + "}", ids),
        LongStream.rangeClosed(1, count).mapToObj(id -> new Row(id, id % keys, "g")).toList());
  }

  private Flow file(int count, int keys) {
    List<Row> rows = new ArrayList<>();
    for (int row = 0; row < count; row++) {
      Long key = dice.oneIn(20) ? null : Long.valueOf(dice.below(keys));
      rows.add(new Row(dice.below(count), key, text(count)));
    }
    if (stores != null && !dice.oneIn(4)) {
      Store store = Store.any(dice, "in_" + stores.size(), false);
      stores.put(store, rows);
      String read = graph.add(store.inputType(), store.inputSettings());
      if (store.isTable() || store.place() == Store.Place.SERVICE) {
        graph.set(read, "copies", "auto");
      }
      return new Flow(read, rows);
    }
    String name = "in-" + files.size() + ".csv";
    files.put(name, Row.HEADER + Row.lines(rows));
    return new Flow(graph.add("csv-input", "file: " + name + ", " + Row.TYPES), rows);
  }

  private @Nullable String text(int count) {
    if (dice.oneIn(count)) {
      return "long".repeat(dice.magnitude(5000));
    } else if (dice.oneIn(10)) {
      return dice.oneIn(3) ? null : dice.pick(AWKWARD);
    }
    return "word " + dice.magnitude(count);
  }
}
