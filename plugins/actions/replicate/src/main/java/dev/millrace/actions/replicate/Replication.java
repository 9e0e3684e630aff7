package dev.millrace.actions.replicate;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.millrace.api.DataName;
import dev.millrace.api.action.ActionContext;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.databases.Database;
import dev.millrace.libraries.databases.Dialect;
import java.io.Closeable;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** One attempt at the job: locks, then the snapshot, then the tables, each failing by itself. */
record Replication(Database source, ReplicaTarget target, List<TableCopy> tables, int parallel) {
  void run(ActionContext context) throws Exception {
    // SQLite has one writer at a time.
    int width = target.kind() == Dialect.Kind.SQLITE ? 1 : Math.min(parallel, tables.size());
    Workers workers = new Workers(width);
    context.onCancel(workers::cancel);
    Set<TableCopy> reported = new HashSet<>();
    Consumer<TableCopy> report =
        table -> {
          if (reported.add(table)) {
            report(table, context);
          }
        };
    // With the locks first, a run that has waited cannot write older rows over newer ones.
    try (target;
        Closeable unused = context.hold(locks -> target.place(tables, source, locks, workers));
        SourceSnapshot snapshot = new SourceSnapshot(source, workers);
        workers) {
      EarlierCopies earlier = context.acrossActions(EarlierCopies.class, EarlierCopies::new);
      earlier.check(unfailed(), source, target);
      snapshot.begin(unfailed(), width, target.kind());
      List<List<TableCopy>> groups = target.group(unfailed());
      try {
        workers.run(groups, group -> target.load(group, snapshot, workers), report);
      } catch (RuntimeException | Error e) {
        workers.cancel();
        throw e;
      }
      if (unfailed().size() == tables.size()) {
        earlier.add(source, target);
      }
    } finally {
      // A stopped job may have committed more.
      tables.stream().filter(table -> table.written != null).forEach(report);
    }
    tables.forEach(report);
    failIfAny();
  }

  private List<TableCopy> unfailed() {
    return tables.stream().filter(table -> table.failure == null).toList();
  }

  private void report(TableCopy table, ActionContext context) {
    String name = Failure.quote(table.name());
    table.notes.forEach(note -> context.log(name + ": " + note));
    DataName written = table.written;
    if (written == null) {
      context.log(name + ": failed");
      return;
    }
    StringBuilder line =
        new StringBuilder(
            name + ": " + table.read + (table.read == 1 ? " row read" : " rows read"));
    table.counts.forEach((what, count) -> line.append(", ").append(count).append(' ').append(what));
    context.log(line.toString());
    context.haveRead(DataName.table(source.toString(), table.name()), Map.of("rows", table.read));
    Map<String, Long> counts = new LinkedHashMap<>();
    counts.put("rows", 0L);
    table.counts.forEach(
        (what, count) -> {
          if (what.matches("inserted|updated|deleted|written")) {
            counts.merge("rows", count, Long::sum);
          }
          if (count > 0 && !what.equals("written")) {
            counts.put((what.equals("set to null") ? "values " : "rows ") + what, count);
          }
        });
    context.haveWritten(written, counts);
  }

  private void failIfAny() {
    List<TableCopy> failed = tables.stream().filter(table -> table.failure != null).toList();
    if (failed.isEmpty()) {
      return;
    }
    // The history shows the first line alone.
    StringBuilder message =
        new StringBuilder(
            "%s of %s tables could not be copied: ".formatted(failed.size(), tables.size()));
    message.append(
        failed.stream().map(table -> Failure.quote(table.name())).collect(joining(", ")));
    for (TableCopy table : failed) {
      message.append(failed.size() == 1 ? "" : "\n  " + Failure.quote(table.name()));
      message.append(": ").append(requireNonNull(table.failure).getMessage());
    }
    throw new Failure(message.toString(), requireNonNull(failed.get(0).failure).getCause());
  }
}
