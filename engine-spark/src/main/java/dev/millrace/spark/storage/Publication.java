package dev.millrace.spark.storage;

import dev.millrace.api.run.Failure;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The driver's hidden folders for one run. Whatever is not published goes with them. */
public final class Publication implements AutoCloseable {
  private final Storage storage;
  private final Set<Path> staging = new HashSet<>();
  private final Deque<Path> madeFolders = new ArrayDeque<>();
  private final Inventory inventory;
  private boolean committing;

  public Publication(Inventory inventory) {
    this.inventory = inventory;
    storage = new Storage(inventory.hadoopSettings());
  }

  /** Makes the folders, before any task runs. */
  public void open() throws IOException {
    for (Spot spot : inventory.outputs().values()) {
      Path folder = new Path(spot.staging());
      if (staging.add(folder) && !storage.of(folder).mkdirs(folder)) {
        throw new Failure(
            "cannot write " + spot.name() + ": cannot make a folder in " + folder.getParent());
      }
    }
  }

  /** Does all that can fail, short of publishing. */
  public void prepare(List<Delivery> files) throws IOException {
    Set<URI> targets = new HashSet<>();
    for (Delivery file : files) {
      Path target = new Path(file.target());
      FileStatus now = storage.status(target).orElse(null);
      if (!targets.add(file.target())) {
        throw cannotWrite(file, "something else in this run writes it too");
      } else if (now != null && now.isDirectory()) {
        throw cannotWrite(file, "it is a folder");
      } else if (file.appends() && !isAsCopied(file.appendedTo(), now)) {
        throw cannotWrite(file, "something else changed it while this run was appending");
      }
      makeFolder(target.getParent(), file);
    }
  }

  private static boolean isAsCopied(@Nullable StoredFile copied, @Nullable FileStatus now) {
    return copied == null ? now == null : now != null && copied.isUnchangedIn(now);
  }

  private void makeFolder(Path folder, Delivery file) throws IOException {
    if (storage.status(folder).isEmpty()) {
      makeFolder(folder.getParent(), file);
      if (!storage.of(folder).mkdirs(folder)) {
        throw cannotWrite(file, "cannot make " + folder);
      }
      madeFolders.push(folder);
    }
  }

  private static Failure cannotWrite(Delivery file, String reason) {
    return new Failure("cannot write " + file.name() + ": " + reason);
  }

  /** Moves each file into place. */
  public void commit(List<Delivery> files) throws IOException {
    committing = true;
    for (Delivery file : files) {
      storage.replace(new Path(file.target()), new Path(file.file()));
    }
  }

  /** Returns whether some files may have been published. */
  public boolean hasBegunToCommit() {
    return committing;
  }

  @Override
  public void close() throws IOException {
    for (Path folder : staging) {
      storage.of(folder).delete(folder, true);
    }
    for (Path folder : madeFolders) {
      if (storage.of(folder).listStatus(folder).length == 0) {
        storage.of(folder).delete(folder, false);
      }
    }
  }
}
