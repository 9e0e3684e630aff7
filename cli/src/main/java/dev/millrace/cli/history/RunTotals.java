package dev.millrace.cli.history;

import dev.millrace.engine.metrics.Dataset;
import dev.millrace.engine.metrics.KeptValue;
import dev.millrace.engine.metrics.MetricsJson;
import dev.millrace.engine.metrics.Report;
import dev.millrace.engine.metrics.TransformMetrics;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Adds up all of a run's pipelines and actions, in bounded memory however long its loops are. */
public final class RunTotals implements Consumer<Report> {
  private static final int MOST_LISTED = 500;

  private final Map<String, Dataset> datasets = new LinkedHashMap<>();
  private final Map<String, KeptValue> kept = new LinkedHashMap<>();
  private long moreDatasets;
  private long moreKept;
  private long rowsRead;
  private long rowsWritten;
  private long errors;

  @Override
  public synchronized void accept(Report report) {
    report.datasets().forEach(this::add);
    for (TransformMetrics transform : report.transforms()) {
      errors += transform.errors();
    }
    for (KeptValue value : report.kept()) {
      String key = String.join("\0", value.file(), value.name());
      KeptValue first = kept.get(key);
      if (first == null && kept.size() >= MOST_LISTED) {
        moreKept++;
      } else if (first == null) {
        kept.put(key, value);
      } else if (value.after() != null) {
        kept.put(key, new KeptValue(value.file(), value.name(), first.before(), value.after()));
      }
    }
  }

  synchronized void add(Dataset dataset) {
    if (dataset.direction() == Dataset.Direction.READ) {
      rowsRead += dataset.rows().orElse(0);
    } else {
      rowsWritten += dataset.rows().orElse(0);
    }
    String key =
        String.join(
            "\0",
            dataset.direction().name(),
            dataset.kind().name(),
            dataset.name(),
            String.valueOf(dataset.database()));
    Dataset before = datasets.get(key);
    if (before == null && datasets.size() >= MOST_LISTED) {
      moreDatasets++;
    } else {
      datasets.put(key, before == null ? dataset : before.plus(dataset));
    }
  }

  public synchronized long rowsRead() {
    return rowsRead;
  }

  public synchronized long rowsWritten() {
    return rowsWritten;
  }

  public synchronized long errors() {
    return errors;
  }

  /** Returns the datasets and kept values, in the form that they have in a pipeline's metrics. */
  synchronized Map<String, Object> tree() {
    Map<String, Object> tree = new LinkedHashMap<>();
    tree.put("datasets", datasets.values().stream().map(MetricsJson::dataset).toList());
    tree.put("moreDatasets", moreDatasets);
    tree.put("kept", kept.values().stream().map(MetricsJson::kept).toList());
    tree.put("moreKept", moreKept);
    return tree;
  }
}
