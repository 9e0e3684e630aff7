package dev.millrace.actions.files;

import static java.util.Objects.requireNonNull;

import dev.millrace.actions.files.FileJob.Verb;
import dev.millrace.api.Refusal;
import dev.millrace.api.Surroundings;
import dev.millrace.api.action.ActionContext;
import dev.millrace.api.file.ArchiveFormat;
import dev.millrace.api.file.Location;
import dev.millrace.api.file.Storage;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Does one {@link FileJob}. */
interface FileOperation {
  /**
   * What became of one file, by the paths or addresses that its storage knows.
   *
   * @param source empty for text that was written
   * @param target empty if the file was deleted, and for an archive that was unpacked
   * @param skipped whether nothing was done, since the target exists
   */
  record Outcome(String source, String target, boolean skipped) {}

  /** Does it. */
  List<Outcome> run(ActionContext context) throws InterruptedException;

  /** Checks a job, or throws a {@link Refusal}. This works during the run too. */
  static FileOperation of(FileJob job, Surroundings planning) throws IOException {
    Guard.around(planning.folder()).check(job);
    Map<String, Storage> storages = storages(job, planning);
    Location to = job.to();
    if (to != null) {
      return writing(job, to, storages, work(job, to, storages, planning));
    } else if (!job.is(Verb.MAKE_FOLDER)) {
      return new Deletion(job, storages);
    }
    job.sources().forEach(Location::address);
    return context -> {
      for (Location folder : job.sources()) {
        makeFolder(folder, requireNonNull(storages.get(folder.text())));
      }
      return List.of();
    };
  }

  private static FileOperation writing(
      FileJob job, Location to, Map<String, Storage> storages, FileOperation work) {
    return context -> {
      for (Location source : job.is(Verb.MOVE) ? List.<Location>of() : job.sources()) {
        // A local copy is seldom a file's last use, but a download is.
        if (!job.is(Verb.COPY) || source.isAddress() || job.then() != null) {
          Storage storage = requireNonNull(storages.get(source.text()));
          Unread.list(job.verb().word(), job.below(source), storage, context);
        }
      }
      TargetNames names = new TargetNames(job, to, requireNonNull(storages.get(to.text())));
      boolean isOneFile = job.is(Verb.WRITE) || job.is(Verb.ZIP);
      List<Outcome> outcomes = isOneFile ? inTurn(work, names, to, context) : work.run(context);
      if (outcomes.isEmpty() && job.pick() != null && job.goesIntoFolder()) {
        makeFolder(to, requireNonNull(storages.get(to.text())));
      }
      return outcomes;
    };
  }

  /** Takes the lock of a pipeline that appends to the same file. */
  private static List<Outcome> inTurn(
      FileOperation work, TargetNames names, Location to, ActionContext context)
      throws InterruptedException {
    String name = Location.withoutSecrets(names.itself());
    try {
      Path file = to.isAddress() ? null : RealPaths.real(Path.of(names.itself()));
      if (file != null && Files.exists(file) && !Files.isRegularFile(file)) {
        return work.run(context);
      }
      try (Closeable unused =
          context.hold(
              file == null
                  ? locks -> locks.holdOnThisMachine(name, name)
                  : locks -> locks.hold(file, name))) {
        return work.run(context);
      }
    } catch (IOException e) {
      throw Wording.failure("write " + to.name(), e);
    }
  }

  private static FileOperation work(
      FileJob job, Location to, Map<String, Storage> storages, Surroundings planning) {
    if (job.is(Verb.WRITE)) {
      return new TextWriting(job, to, requireNonNull(storages.get(to.text())));
    } else if (job.is(Verb.COPY) || job.is(Verb.MOVE)) {
      return new Transfers(job, to, storages);
    }
    ArchiveFormat zip = ArchiveFormat.zip(planning);
    Function<Storage, ArchiveFormat.Contents> opener = storage -> zip.over(storage, planning);
    return job.is(Verb.ZIP)
        ? new Zipping(job, to, storages, zip, opener)
        : new Unzipping(job, to, storages, opener);
  }

  /** Returns the storage of each location, if it can do what is asked of it. */
  private static Map<String, Storage> storages(FileJob job, Surroundings planning) {
    Map<String, Storage> storages = new HashMap<>();
    Location to = job.to();
    boolean changes = job.is(Verb.MOVE) || to == null;
    for (Location source : job.sources()) {
      storages.put(source.text(), changes ? writable(source, planning) : planning.storage(source));
    }
    if (to != null) {
      storages.put(to.text(), writable(to, planning));
    }
    return storages;
  }

  private static Storage writable(Location location, Surroundings planning) {
    Storage storage = planning.storage(location);
    if (location.isInArchive()) {
      throw new Refusal(
          location.text(), "what is in an archive can only be read; `zip` writes a whole one");
    } else if (!storage.isWritable()) {
      throw new Refusal(location.text(), location.scheme() + ":// can only be read");
    }
    return storage;
  }

  private static void makeFolder(Location folder, Storage storage) {
    try {
      if (!folder.isAddress()) {
        RealPaths.makeFolder(folder.path());
        return;
      }
      Optional<Storage.Entry> there = storage.stat(folder.text());
      if (there.isEmpty()) {
        storage.makeFolder(folder.text().replaceFirst("/+$", ""));
      } else if (!there.get().isFolder()) {
        throw new IOException("a file is in the way");
      }
    } catch (IOException e) {
      throw Wording.failure("make the folder " + folder.name(), e);
    }
  }
}
