package dev.millrace.spark.job;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.DataName;
import dev.millrace.engine.metrics.Dataset;
import dev.millrace.engine.metrics.DatasetTotals;
import dev.millrace.engine.metrics.RejectTotals;
import dev.millrace.engine.metrics.Rejects;
import dev.millrace.engine.metrics.Report;
import dev.millrace.engine.plan.PlannedTransform;
import dev.millrace.spark.task.Receipt;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Adds up what the tasks have read, written and rejected. */
final class ClusterData {
  private final List<String> order = new ArrayList<>();
  private final Map<String, Dataset> sources = new HashMap<>();
  private final DatasetTotals datasets = new DatasetTotals();
  private final Map<String, RejectTotals> rejects = new HashMap<>();

  ClusterData(List<PlannedTransform> plan) {
    for (PlannedTransform transform : plan) {
      order.add(transform.name());
      transform.effects().datasets().stream()
          .filter(dataset -> dataset.direction() == Dataset.Direction.READ)
          .forEach(datasets::add);
    }
    datasets.list().forEach(source -> sources.put(DatasetTotals.keyOf(source), source));
  }

  /** Adds a task. Those of one transform come in the order of their rows. */
  void add(Receipt task) {
    for (Dataset part : task.datasets()) {
      // A task only stages the rows of a table. The driver knows the files of all tasks.
      if (!part.changesDatabase()) {
        Dataset named = sources.getOrDefault(DatasetTotals.keyOf(part), part);
        datasets.add(named.counted(part.rows(), part.counts()));
      }
    }
    task.rejects().forEach(this::add);
  }

  void add(Rejects part) {
    rejects
        .computeIfAbsent(part.transform(), name -> new RejectTotals(name, part.fields()))
        .add(part);
  }

  /** Adds the tables that the driver has committed. */
  void addPublishing(Report end) {
    end.datasets().forEach(datasets::add);
  }

  /** Returns how many rows the driver has committed to a transform's table. */
  long changedBy(String transform) {
    return datasets.list().stream()
        .filter(dataset -> dataset.changesDatabase() && dataset.transform().equals(transform))
        .mapToLong(dataset -> dataset.rows().orElse(0))
        .sum();
  }

  RejectTotals rejectsOf(String transform) {
    return rejects.getOrDefault(transform, new RejectTotals(transform, List.of()));
  }

  Report addTo(Report report) {
    return report.withData(
        datasets.list().stream()
            .filter(dataset -> report.succeeded() || !isStagedFile(dataset))
            .sorted(Comparator.comparingInt(dataset -> order.indexOf(dataset.transform())))
            .toList(),
        List.of(),
        order.stream()
            .filter(rejects::containsKey)
            .map(name -> requireNonNull(rejects.get(name)).rejects())
            .toList());
  }

  private static boolean isStagedFile(Dataset dataset) {
    return dataset.direction() == Dataset.Direction.WRITTEN && dataset.kind() == DataName.Kind.FILE;
  }
}
