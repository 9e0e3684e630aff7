package dev.millrace.engine.run;

import dev.millrace.api.DataName;
import dev.millrace.api.file.StagedOutput;
import dev.millrace.api.run.Transaction;
import dev.millrace.engine.metrics.Dataset;
import dev.millrace.engine.metrics.DatasetTotals;
import dev.millrace.engine.metrics.RejectTotals;
import dev.millrace.engine.metrics.Rejects;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What one transform has read, written and rejected, with the pipelines that it ran in its run's
 * transaction. Only the end of the outermost run tells what of that is published.
 */
final class DataLog {
  private final DatasetTotals datasets = new DatasetTotals();
  private final Map<String, RejectTotals> rejects = new TreeMap<>();

  /** By the key of a written dataset, its transactions, each with its file's name or empty text. */
  private final Map<String, IdentityHashMap<Transaction, String>> commits = new HashMap<>();

  synchronized void add(Dataset read) {
    datasets.add(read);
  }

  synchronized void addWritten(Dataset dataset, IdentityHashMap<Transaction, String> transactions) {
    commitsOf(datasets.add(dataset)).putAll(transactions);
  }

  private IdentityHashMap<Transaction, String> commitsOf(String key) {
    return commits.computeIfAbsent(key, absent -> new IdentityHashMap<>());
  }

  synchronized void add(String transform, Rejects part) {
    rejects
        .computeIfAbsent(transform, absent -> new RejectTotals(transform, part.fields()))
        .add(part);
  }

  /** Gives all to the transform that has run this one's pipeline. What has failed is taken back. */
  synchronized void handTo(DataLog caller, String prefix, boolean succeeded) {
    for (Dataset each : datasets.list()) {
      Dataset named =
          each.renamed(prefix + each.transform(), each.name(), each.database(), each.files());
      if (each.direction() == Dataset.Direction.READ) {
        caller.add(named);
      } else if (succeeded || standsAnyway(each)) {
        caller.addWritten(named, commitsOf(DatasetTotals.keyOf(each)));
      }
    }
    rejects.forEach((transform, totals) -> caller.add(prefix + transform, totals.rejects()));
  }

  /** Returns whether rows have gone where no transaction can take them back, as to a service. */
  private boolean standsAnyway(Dataset written) {
    return written.kind() != DataName.Kind.FILE
        && commitsOf(DatasetTotals.keyOf(written)).isEmpty()
        && written.rows().orElse(0) > 0;
  }

  /** Returns what was read, and what was published. */
  synchronized List<Dataset> datasets(Resources resources, boolean succeeded) {
    List<Dataset> all = new ArrayList<>();
    for (Dataset each : datasets.list()) {
      Dataset shown =
          each.direction() == Dataset.Direction.READ ? each : published(each, resources, succeeded);
      if (shown != null) {
        all.add(shown);
      }
    }
    return all;
  }

  private @Nullable Dataset published(Dataset written, Resources resources, boolean succeeded) {
    IdentityHashMap<Transaction, String> transactions = commitsOf(DatasetTotals.keyOf(written));
    boolean whole =
        succeeded || (!transactions.isEmpty() && resources.haveCommitted(transactions.keySet()));
    if (written.kind() != DataName.Kind.FILE) {
      return whole || standsAnyway(written) ? written : null;
    }
    List<String> names = new ArrayList<>();
    long bytes = 0;
    for (Map.Entry<Transaction, String> entry : transactions.entrySet()) {
      if (entry.getKey() instanceof StagedOutput file
          && !entry.getValue().isEmpty()
          && resources.haveCommitted(List.of(file))) {
        names.add(entry.getValue());
        bytes += file.bytesWritten();
      }
    }
    if (names.isEmpty() && !(whole && written.namesFolder())) {
      return null;
    }
    // A commit that fails among the files of a folder leaves some, whose rows are not known.
    return (whole ? written : written.counted(OptionalLong.empty(), Map.of()))
        .withFiles(names, OptionalLong.of(bytes));
  }

  synchronized List<Rejects> rejects() {
    List<Rejects> all = new ArrayList<>();
    for (RejectTotals totals : rejects.values()) {
      all.add(totals.rejects());
    }
    return all;
  }
}
