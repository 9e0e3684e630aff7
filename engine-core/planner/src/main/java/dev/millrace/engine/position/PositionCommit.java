package dev.millrace.engine.position;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.api.file.FileTransaction;
import dev.millrace.api.file.StagedOutput;
import dev.millrace.api.incremental.Position;
import dev.millrace.api.incremental.PositionStore;
import dev.millrace.api.run.Transaction;
import dev.millrace.engine.position.PositionHeader.Line;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a position that has moved. In a database it is part of the rows' transaction. If the run
 * has other outputs too, it is marked as unsettled until they have all committed. In a folder it
 * commits last, and leaves word beforehand if an output must not get its rows twice. Where a file
 * is appended to, the folder gets a copy of a database's, since the file may outlast the table.
 */
final class PositionCommit implements FileTransaction {
  private final KeptPosition position;
  private final Set<Object> databases;
  private final Set<String> stagingTables;
  private PositionHeader header = new PositionHeader();
  private @Nullable StagedOutput file;

  /**
   * Takes the transactions of all the databases that the run writes, and the staging tables that it
   * has noted.
   */
  PositionCommit(KeptPosition position, Set<Object> databases, Set<String> stagingTables) {
    this.stagingTables = stagingTables;
    this.position = position;
    this.databases = databases;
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

  private String id() {
    return position.search().identity().id;
  }

  private String idInFolder() {
    return position.search().targets().isEmpty() ? id() : position.search().identity().idOfCopy();
  }

  private byte[] details() {
    Position next = position.next;
    return next == null ? new byte[0] : next.details();
  }

  @Override
  public void beforeCommits(List<Transaction> all) throws IOException {
    PositionSearch search = position.search();
    Position next = position.next;
    header =
        search
            .identity()
            .header
            .copy()
            .add(Line.KEPT, Instant.now().toString())
            .add(Line.REVISION, UUID.randomUUID().toString());
    if (next != null) {
      header
          .add(Line.VALUE, next.value().orElse(null))
          .add(Line.SUMMARY, next.summary())
          .add(Line.SET, next.isSetByUser() ? "by the user" : null);
    }
    for (StoredPosition old : replaced().stream().limit(1).toList()) {
      old.header().all(Line.SHARED).forEach(name -> header.add(Line.SHARED, name));
      if (position.isAccepted && search.identity().hasSourceOf(old)) {
        search
            .identity()
            .otherValuesIn(old.header())
            .forEach(name -> header.add(Line.SHARED, name));
      }
    }
    search.files().addTo(header, position.found(), position.isAccepted);
    if (search.targets().isEmpty()) {
      stageIn(search.folder(), all);
    } else {
      writeTo(search, all);
      if (search.files().areAppended()) {
        file =
            PositionFolder.stage(
                search.folder().file(idInFolder()),
                header.without(Line.UNSETTLED).text(),
                details());
      }
    }
  }

  private void stageIn(PositionFolder folder, List<Transaction> all) throws IOException {
    file = PositionFolder.stage(folder.file(id()), header.text(), details());
    if (!all.stream().allMatch(Transaction::isRepeatable)) {
      PositionFolder.stage(folder.pending(id()), header.text(), details()).commit();
    }
  }

  private void writeTo(PositionSearch search, List<Transaction> all) {
    boolean publishesFiles =
        all.stream()
            .anyMatch(each -> each instanceof FileTransaction other && other.target().isPresent());
    if (publishesFiles || databases.size() > 1) {
      header.add(Line.UNSETTLED, requireNonNullElse(position.before(), "the beginning"));
    }
    search.targets().forEach(this::stamp);
    for (StoredPosition old : replaced()) {
      if (old.store() != null) {
        old.store().replace(old.id(), old.text(), null);
      }
    }
    search.stores().forEach(store -> store.add(id(), header.text(), details()));
  }

  private void stamp(PositionStore target) {
    boolean isEmptied = position.found().emptied().contains(target);
    String staging = PositionDoubts.stagingId(target);
    if (isEmptied && position.isAccepted && stagingTables.add(staging + target.place())) {
      target.add(staging, new PositionHeader().add(Line.TABLE, target.table()).text(), new byte[0]);
    }
    // Once this source has filled it again, its other sources could not tell that it was empty.
    Optional<String> stamp = target.stamp(isEmptied && position.next == null);
    if (stamp.isPresent()) {
      header.add(Line.STAMP, target.table() + " " + stamp.get());
      header.add(Line.FILLED, position.next != null && target.willHaveRows() ? stamp.get() : null);
    }
  }

  /** One that may be for another pipeline, table or parameter goes only if the user takes it. */
  private List<StoredPosition> replaced() {
    PositionSearch search = position.search();
    return position.found().copies().stream()
        .filter(
            old ->
                position.isAccepted
                    || (old.id().startsWith(search.identity().prefix())
                        ? search.isOwn(old)
                        : position.next != null))
        .toList();
  }

  @Override
  public void commit() throws IOException {
    PositionFolder folder = position.search().folder();
    if (file != null) {
      file.commit();
      // One that stays is harmless, since it equals the file.
      folder.pending(id()).toFile().delete();
    }
    for (StoredPosition old : replaced()) {
      if (old.store() == null && !old.id().equals(idInFolder())) {
        old.folder().file(old.id()).toFile().delete();
      }
    }
    position.committed = true;
    if (header.has(Line.UNSETTLED)) {
      for (PositionStore store : position.search().stores()) {
        store.replace(id(), header.text(), header.without(Line.UNSETTLED).text());
        store.commitAgain();
      }
    }
  }

  @Override
  public void abort() throws IOException {
    position.withdrawn = !position.committed;
    if (file != null) {
      file.abort();
    }
  }

  static boolean isSame(Path one, Path other) {
    try {
      return Files.mismatch(one, other) < 0;
    } catch (IOException missing) {
      return false;
    }
  }
}
