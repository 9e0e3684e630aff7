package dev.millrace.engine.run;

import dev.millrace.api.DataName;
import dev.millrace.api.run.Transaction;
import dev.millrace.engine.metrics.Dataset;
import dev.millrace.engine.metrics.DatasetTotals;
import dev.millrace.engine.metrics.Rejects;
import dev.millrace.engine.metrics.TransformMetrics;
import dev.millrace.engine.plan.PlannedTransform;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** Puts figures to the files, tables and services that one transform has declared. */
final class StageData {
  final DataLog log = new DataLog();
  final RejectLog rejects;

  private final PlannedTransform transform;
  private final RunServices services;
  private final IdentityHashMap<Transaction, String> transactions = new IdentityHashMap<>();

  StageData(PlannedTransform transform, RunServices services) {
    this.transform = transform;
    this.services = services;
    rejects = new RejectLog(transform, services.plan);
  }

  /** Notes a transaction that the transform works in, with its file's name or empty text. */
  synchronized void uses(Transaction transaction, String file) {
    transactions.putIfAbsent(transaction, file);
  }

  /** Once the run has ended, returns whether any of the transform's work was taken back. */
  synchronized boolean isRolledBack() {
    return !services.resources.haveCommitted(transactions.keySet());
  }

  /** Once the run has ended, adds the transform's own work to the {@link #log}. */
  synchronized void finish(TransformMetrics metrics, StageMeter meter) {
    DatasetTotals declared = new DatasetTotals();
    for (Dataset dataset : transform.effects().datasets()) {
      declared.add(dataset);
    }
    Optional<Dataset> found = services.setup.storage().filesFound(transform);
    if (found.isPresent()) {
      declared.add(found.get());
    }
    // Where rows have several sources, the first has them all.
    boolean givesRows = transform.inputs().isEmpty() || found.isPresent();
    for (Dataset dataset : declared.list()) {
      if (dataset.direction() == Dataset.Direction.WRITTEN) {
        if (!services.setup.isDry()) {
          log.addWritten(written(dataset, metrics, meter), transactions);
        }
      } else if (givesRows) {
        givesRows = false;
        log.add(dataset.counted(OptionalLong.of(meter.given() + metrics.errors()), Map.of()));
      } else if (dataset.kind() == DataName.Kind.FILE || transform.inputs().isEmpty()) {
        log.add(dataset);
      } else {
        log.add(dataset.counted(OptionalLong.empty(), Map.of("rows looked up", metrics.read())));
      }
    }
    Optional<Rejects> rejected = rejects.rejects();
    if (rejected.isPresent()) {
      log.add(transform.name(), rejected.get());
    }
  }

  private static Dataset written(Dataset dataset, TransformMetrics metrics, StageMeter meter) {
    if (dataset.changesDatabase()) {
      return dataset.counted(OptionalLong.of(metrics.written()), meter.outcomes(false));
    }
    long rows =
        dataset.kind() == DataName.Kind.FILE ? metrics.read() - metrics.errors() : meter.given();
    return dataset.counted(OptionalLong.of(rows), Map.of());
  }
}
