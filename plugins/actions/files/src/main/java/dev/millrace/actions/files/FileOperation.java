package dev.millrace.actions.files;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Refusal;
import dev.millrace.api.Surroundings;
import dev.millrace.api.action.ActionContext;
import dev.millrace.api.file.ArchiveFormat;
import dev.millrace.api.file.Location;
import dev.millrace.api.file.Storage;
import dev.millrace.api.run.Failure;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The work that some settings of {@code files} ask for, which another plugin may use too. */
public interface FileOperation {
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

  /**
   * Checks the settings, or throws a {@link Refusal}. This works during the run too.
   *
   * @param resumes whether it is the action's only one, and so can go on after an earlier attempt
   */
  static FileOperation of(ManageFiles.Settings settings, Surroundings planning, boolean resumes)
      throws IOException {
    return of(settings, planning, resumes, false);
  }

  /**
   * Like the other, for a caller that may go on to remove the sources that are skipped.
   *
   * @param skippedGo whether it does, so that their targets must be other files, which stay
   */
  static FileOperation of(
      ManageFiles.Settings settings, Surroundings planning, boolean resumes, boolean skippedGo)
      throws IOException {
    Guard.around(planning.folder()).check(settings);
    Map<String, Storage> storages = storages(settings, planning);
    Location to = settings.to();
    if (to != null) {
      return writing(
          settings, to, storages, work(settings, to, storages, planning, resumes, skippedGo));
    } else if (settings.makeFolder().isEmpty()) {
      return new Deletion(settings, storages);
    }
    settings.makeFolder().forEach(Location::address);
    return context -> {
      for (Location folder : settings.makeFolder()) {
        makeFolder(folder, requireNonNull(storages.get(folder.text())));
      }
      return List.of();
    };
  }

  private static FileOperation writing(
      ManageFiles.Settings settings,
      Location to,
      Map<String, Storage> storages,
      FileOperation work) {
    // A local copy is seldom a file's last use, but a download is.
    Map<String, List<Location>> inputs =
        Map.of(
            "zip", settings.zip(),
            "unzip", settings.unzip(),
            "copy", settings.copy().stream().filter(Location::isAddress).toList());
    return context -> {
      Optional<Path> missing = ManageFiles.missingFolder(settings);
      if (missing.isPresent()) {
        throw new Failure(ManageFiles.makeItFirst(missing.get()));
      }
      inputs.forEach(
          (verb, sources) ->
              sources.forEach(
                  source ->
                      Unread.list(
                          verb,
                          ManageFiles.below(source, settings),
                          requireNonNull(storages.get(source.text())),
                          context)));
      boolean isOneFile = settings.write() != null || !settings.zip().isEmpty();
      List<Outcome> outcomes =
          isOneFile
              ? inTurn(
                  work,
                  new TargetNames(settings, to, requireNonNull(storages.get(to.text()))),
                  to,
                  context)
              : work.run(context);
      if (outcomes.isEmpty()
          && settings.pick() != null
          && (RealPaths.endsInSlash(to) || !settings.unzip().isEmpty())) {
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
      ManageFiles.Settings settings,
      Location to,
      Map<String, Storage> storages,
      Surroundings planning,
      boolean resumes,
      boolean skippedGo) {
    if (settings.write() != null) {
      return new TextWriting(settings, to, requireNonNull(storages.get(to.text())));
    } else if (settings.zip().isEmpty() && settings.unzip().isEmpty()) {
      return new Transfers(settings, to, storages, resumes, skippedGo);
    }
    ArchiveFormat zip = ArchiveFormat.zip(planning);
    Function<Storage, ArchiveFormat.Contents> opener = storage -> zip.over(storage, planning);
    return settings.zip().isEmpty()
        ? new Unzipping(settings, to, storages, opener)
        : new Zipping(settings, to, storages, zip, opener);
  }

  /** Returns the storage of each location, if it can do what is asked of it. */
  private static Map<String, Storage> storages(
      ManageFiles.Settings settings, Surroundings planning) {
    Map<String, Storage> storages = new HashMap<>();
    boolean removes = !settings.move().isEmpty() || settings.to() == null;
    for (Location source : settings.sources()) {
      storages.put(source.text(), removes ? writable(source, planning) : planning.storage(source));
    }
    for (Location target : settings.to() == null ? settings.makeFolder() : List.of(settings.to())) {
      storages.put(target.text(), writable(target, planning));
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
