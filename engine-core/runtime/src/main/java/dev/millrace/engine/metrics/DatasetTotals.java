package dev.millrace.engine.metrics;

import dev.millrace.api.DataName;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Adds up what transforms have read and written in many turns or tasks, in bounded memory. All the
 * files that one transform reads, or writes, are one dataset.
 */
public final class DatasetTotals {
  private static final int MOST_NAMES = 1000;

  private final Map<String, Dataset> totals = new LinkedHashMap<>();

  /** Adds a part, and returns the {@linkplain #keyOf key} of its total. */
  public String add(Dataset part) {
    Dataset dataset =
        totals.size() >= MOST_NAMES
                && part.kind() != DataName.Kind.FILE
                && !totals.containsKey(keyOf(part))
            ? part.renamed(part.transform(), "others", null, List.of())
            : part;
    String key = keyOf(dataset);
    Dataset before = totals.get(key);
    totals.put(key, before == null ? dataset : before.plus(dataset));
    return key;
  }

  /** Returns what is equal for the parts of one total. */
  public static String keyOf(Dataset part) {
    String use = String.join("\0", part.transform(), part.direction().name(), part.kind().name());
    return part.kind() == DataName.Kind.FILE
        ? use
        : String.join("\0", use, String.valueOf(part.database()), part.name());
  }

  /** Returns the totals, by the names of their transforms. */
  public List<Dataset> list() {
    return List.copyOf(new TreeMap<>(totals).values());
  }

  /** Returns the totals, in the order in which their first parts came. */
  public List<Dataset> inOrder() {
    return List.copyOf(totals.values());
  }
}
