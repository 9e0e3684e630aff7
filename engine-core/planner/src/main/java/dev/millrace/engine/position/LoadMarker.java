package dev.millrace.engine.position;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.call.Call;
import dev.millrace.api.file.FileTransaction;
import dev.millrace.api.incremental.PositionStore;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;
import dev.millrace.api.run.Task;
import dev.millrace.api.run.Transaction;
import dev.millrace.engine.file.HandedFiles;
import dev.millrace.engine.file.PendingLoad;
import dev.millrace.engine.file.PendingLoad.Proof;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import org.slf4j.LoggerFactory;

/**
 * Ties the receipts of listed files to the commit of the pipeline that loads them. If it must not
 * commit twice, it leaves a {@link PendingLoad}, and a marker in the transaction of its rows. After
 * a crash, the marker tells the same pipeline's next call whether its work is done.
 */
public final class LoadMarker implements FileTransaction, Task {
  private final HandedFiles handed;
  private final Call call;
  private final List<PositionStore> tables;
  private final BooleanSupplier readsData;
  private final String header =
      new PositionHeader().add(PositionHeader.Line.KEPT, Instant.now().toString()).text();
  private String id = newId();
  private long mostRows;
  private List<PositionStore> marked = List.of();
  private List<PendingLoad> announced = List.of();

  /**
   * Makes that of one call.
   *
   * @param readsData is asked at the end; without data, many rows only tell it about files
   */
  public LoadMarker(HandedFiles handed, Call call, Positions positions, BooleanSupplier readsData) {
    this.handed = handed;
    this.call = call;
    this.readsData = readsData;
    tables = positions.offered();
  }

  /** Returns an id that no position has, since theirs are hexadecimal. */
  private static String newId() {
    return "load-" + UUID.randomUUID();
  }

  private String loader() {
    Set<String> parts = new TreeSet<>();
    parts.add(String.valueOf(Path.of(call.callee().name()).getFileName()));
    tables.forEach(table -> parts.add(table.table() + " by " + table.place()));
    return UUID.nameUUIDFromBytes(parts.toString().getBytes(UTF_8)).toString();
  }

  /** Returns one table for each place that keeps positions. */
  private List<PositionStore> places() {
    Map<String, PositionStore> places = new TreeMap<>();
    tables.forEach(table -> places.putIfAbsent(table.place(), table));
    return List.copyOf(places.values());
  }

  /**
   * With the run's locks, returns whether an earlier run has committed this very call.
   *
   * @throws Failure if only the user can tell
   */
  public boolean isDone() {
    Set<String> given = handed.givenTo(call, Long.MAX_VALUE);
    Set<String> done = new HashSet<>();
    for (PendingLoad doubt : handed.doubtsAbout(call, Long.MAX_VALUE)) {
      PendingLoad.Commit earlier = doubt.commit();
      if (earlier.loader().equals(loader())) {
        boolean arrived = places().stream().anyMatch(at -> !at.find(earlier.marker()).isEmpty());
        if (earlier.proof() == Proof.NONE || (arrived && earlier.proof() != Proof.WHOLE)) {
          throw new Failure(doubt.question());
        } else if (arrived) {
          done.addAll(doubt.names());
        } else {
          // If the server is still at that commit, the table's key lets only one of the two in.
          id = earlier.marker();
        }
        handed.settle(doubt, arrived);
      }
    }
    if (!done.isEmpty() && !done.containsAll(given)) {
      throw new Failure(
          "an earlier run had loaded some of its files, and ended before it could note that. It is noted now, so run the workflow again");
    }
    return !done.isEmpty();
  }

  /** Joins the commit, once all transforms have finished. */
  @Override
  public void run(Context context) throws Exception {
    mostRows = readsData.getAsBoolean() ? Long.MAX_VALUE : 1;
    if (has(PositionStore.Loading.REPLACES)) {
      handed.replacesTable(call);
    }
    if (has(PositionStore.Loading.APPENDS) && !handed.givenTo(call, mostRows).isEmpty()) {
      marked = places();
      for (PositionStore place : marked) {
        place.join(context);
      }
    }
    context.shared(this, LoadMarker.class, () -> this);
  }

  private boolean has(PositionStore.Loading loading) {
    return tables.stream().anyMatch(table -> table.loading() == loading);
  }

  @Override
  public Optional<?> target() {
    return Optional.empty();
  }

  @Override
  public boolean goesLast() {
    return true;
  }

  @Override
  public void prepare() {}

  @Override
  public void beforeCommits(List<Transaction> all) {
    List<PendingLoad> doubts = handed.doubtsAbout(call, mostRows);
    if (all.size() > 1 && !doubts.isEmpty()) {
      // It was another pipeline's, or this one has other tables now.
      throw new Failure(doubts.get(0).question());
    }
    if (!marked.isEmpty() || !all.stream().allMatch(Transaction::isRepeatable)) {
      handed.noteWork();
      marked.forEach(place -> place.add(id, header, new byte[0]));
      for (PositionStore table : tables) {
        // The listing sees by the stamp that a table has been made anew.
        if (!marked.isEmpty() && table.loading() != PositionStore.Loading.REPLACES) {
          table.stamp(false);
        }
      }
      announced = handed.announce(call, mostRows, new PendingLoad.Commit(id, loader(), proof(all)));
    }
  }

  /** Files commit after databases, so a marker in each of those is there before any row is. */
  private Proof proof(List<Transaction> all) {
    long databases = marked.stream().map(PositionStore::transaction).distinct().count();
    long others = all.stream().filter(each -> !(each instanceof FileTransaction)).count();
    if (databases == 0 || others > databases) {
      return Proof.NONE;
    }
    boolean publishesFiles =
        all.stream()
            .anyMatch(each -> each instanceof FileTransaction file && file.target().isPresent());
    return databases > 1 || publishesFiles ? Proof.ABSENCE : Proof.WHOLE;
  }

  @Override
  public void commit() {
    announced.forEach(load -> handed.settle(load, true));
    try {
      for (PositionStore place : marked) {
        place.replace(id, header, null);
        place.commitAgain();
      }
    } catch (Failure e) {
      LoggerFactory.getLogger(LoadMarker.class).debug("a marker that nothing needs is left", e);
    }
  }

  @Override
  public void abort() {
    announced.forEach(handed::giveUp);
  }
}
