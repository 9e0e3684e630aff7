package dev.millrace.engine.position;

import dev.millrace.api.run.Failure;
import dev.millrace.engine.metrics.KeptValue;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** What a pipeline shares with those that it runs in its transaction. */
final class RunPositions implements Supplier<RunPositions> {
  final Set<Object> databases = ConcurrentHashMap.newKeySet();
  final Set<String> stagingTables = ConcurrentHashMap.newKeySet();
  private final Map<String, KeptPosition> claims = new LinkedHashMap<>();

  @Override
  public RunPositions get() {
    return this;
  }

  /** Gives a position to a source that is about to start. */
  void claim(KeptPosition position) {
    String key = position.key();
    synchronized (this) {
      KeptPosition earlier = claims.get(key);
      if (earlier != null && !earlier.withdrawn && (earlier.moved || !earlier.ended)) {
        throw new Failure(
            "%s: this run has already taken the new rows of %s, in another call of the pipeline. To give each call a position of its own, name a parameter in which they differ at the top of the file, as in `state: ${NAME}.yaml`"
                .formatted(
                    position.transform(),
                    PositionSearch.describe(position.search().identity().header)));
      }
      claims.put(key, position);
    }
  }

  synchronized List<KeptValue> records() {
    List<KeptValue> records = new ArrayList<>();
    for (KeptPosition position : claims.values()) {
      records.add(position.record());
    }
    return records;
  }
}
