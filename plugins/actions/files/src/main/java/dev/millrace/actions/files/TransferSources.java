package dev.millrace.actions.files;

import static java.util.Objects.requireNonNull;

import dev.millrace.actions.files.FileJob.Verb;
import dev.millrace.actions.files.FileOperation.Outcome;
import dev.millrace.api.file.FileAccess;
import dev.millrace.api.file.FileSelection;
import dev.millrace.api.file.Location;
import dev.millrace.api.file.Staging;
import dev.millrace.api.file.Storage;
import dev.millrace.api.run.Failure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Finds what one attempt is to copy or move, and gives each its target. */
final class TransferSources {
  /**
   * Something that a location names.
   *
   * @param origin its real place or its address
   * @param named see {@link Unread#stays}
   */
  record Match(Object origin, boolean named, Transfer transfer, Outcome outcome) {}

  private final FileJob job;
  private final Location to;
  private final Map<String, Storage> storages;
  private final Set<Object> done;
  private final boolean moves;
  private final TargetNames names;
  private final FileAccess access = Staging.access();

  /** Takes the origins that earlier attempts have dealt with. */
  TransferSources(FileJob job, Location to, Map<String, Storage> storages, Set<Object> done) {
    this.job = job;
    this.to = to;
    this.storages = storages;
    this.done = done;
    moves = job.is(Verb.MOVE);
    names = new TargetNames(job, to, requireNonNull(storages.get(to.text())));
  }

  private Storage storageOf(Location location) {
    return requireNonNull(storages.get(location.text()));
  }

  List<Match> matches(Location source, boolean mayBeGone) {
    try {
      List<Match> matches = new ArrayList<>();
      FileSelection pick = job.pick();
      boolean onDisk = !source.isAddress() && !source.isInArchive() && !to.isAddress();
      if (pick != null) {
        return picked(source, pick, onDisk, mayBeGone);
      } else if (onDisk) {
        for (Path path : RealPaths.matches(source)) {
          Path entry = RealPaths.entry(path);
          String name = Objects.requireNonNullElse(entry.getFileName(), entry).toString();
          matches.add(onDisk(path, name, path.equals(source.path())));
        }
      } else {
        for (StorageFile file : StorageFile.find(source, storageOf(source), true)) {
          matches.add(inStorage(file, file.entry().name()));
        }
      }
      if (matches.isEmpty() && !mayBeGone) {
        throw new Failure((source.isGlob() ? "no file matches " : "there is no ") + source.name());
      } else if (!matches.isEmpty() && source.isGlob() && !RealPaths.endsInSlash(to)) {
        throw Transfers.needsFolder(to);
      }
      return matches;
    } catch (IOException e) {
      throw Wording.failure("read " + source.name(), e);
    }
  }

  private List<Match> picked(Location source, FileSelection pick, boolean onDisk, boolean mayBeGone)
      throws IOException {
    List<Match> matches = new ArrayList<>();
    var picked = pick.in(source, storageOf(source), !moves);
    if (picked.isEmpty() && !mayBeGone) {
      throw new Failure("there is no " + source.name());
    } else if (!RealPaths.endsInSlash(to)
        && storageOf(source).stat(source.address()).filter(Storage.Entry::isFolder).isPresent()) {
      throw Transfers.needsFolder(to);
    }
    for (Map.Entry<String, Storage.Entry> each : picked.orElseGet(TreeMap::new).entrySet()) {
      Storage.Entry entry = each.getValue();
      boolean named = entry.address().equals(source.address());
      if (!entry.isFolder()) {
        matches.add(
            onDisk
                ? onDisk(Path.of(entry.address()), each.getKey(), named)
                : inStorage(new StorageFile(source, storageOf(source), entry), each.getKey()));
      } else if (onDisk && !RealPaths.exists(to.path().resolve(each.getKey()))) {
        Path folder = Path.of(entry.address());
        Path target = to.path().resolve(each.getKey());
        matches.add(
            new Match(
                RealPaths.entry(folder),
                false,
                new DiskTransfer(folder, target, moves, false, access),
                new Outcome(folder + "/", target + "/", false)));
      }
    }
    return matches;
  }

  private Match onDisk(Path path, String name, boolean named) throws IOException {
    Path entry = RealPaths.entry(path);
    Outcome outcome = outcome(entry, path.toString(), name);
    // A name may have bytes that no text spells.
    Path own = to.path().resolve(Objects.requireNonNullElse(entry.getFileName(), entry));
    Path target = own.toString().equals(outcome.target()) ? own : Path.of(outcome.target());
    return new Match(
        entry,
        named,
        new DiskTransfer(path, target, moves, job.placing().overwrite(), access),
        outcome);
  }

  private Match inStorage(StorageFile file, String name) throws IOException {
    if (RealPaths.endsInSlash(to) && List.of("", ".", "..").contains(name)) {
      throw new Failure(file.place() + " has no name of its own; give the new one in \"to\"");
    }
    Outcome outcome = outcome(file.place(), file.entry().address(), name);
    Transfer transfer =
        new StorageTransfer(
            file,
            TargetNames.exactly(outcome.target()),
            storageOf(to),
            moves,
            job.placing().overwrite());
    return new Match(file.place(), file.isNamed(), transfer, outcome);
  }

  private Outcome outcome(Object origin, String source, String name) throws IOException {
    String wanted =
        RealPaths.endsInSlash(to) ? names.inside(names.renamed(name, "")) : names.itself();
    Optional<String> target = done.contains(origin) ? Optional.of(wanted) : names.claim(wanted);
    return new Outcome(source, target.orElse(wanted), target.isEmpty());
  }
}
