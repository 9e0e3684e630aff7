package dev.millrace.actions.files;

import static java.util.Objects.requireNonNull;

import dev.millrace.actions.files.FileJob.Verb;
import dev.millrace.api.action.ActionContext;
import dev.millrace.api.file.FileSelection;
import dev.millrace.api.file.Location;
import dev.millrace.api.file.Storage;
import dev.millrace.api.run.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Deletes what some locations name, and never what a link leads to. */
record Deletion(FileJob job, Map<String, Storage> storages) implements FileOperation {
  @Override
  public List<Outcome> run(ActionContext context) throws InterruptedException {
    // By their real places, which stay right when a link or a folder on the way has gone.
    Map<Path, Path> doomed = new LinkedHashMap<>();
    Set<Path> named = new HashSet<>();
    Map<Object, StorageFile> stored = new LinkedHashMap<>();
    // Those at addresses, each after all that it holds.
    List<StorageFile> folders = new ArrayList<>();
    FileSelection pick = job.pick();
    for (Location location : job.sources()) {
      Storage storage = requireNonNull(storages.get(location.text()));
      try {
        if (pick != null) {
          for (Storage.Entry entry :
              pick.in(location, storage, false).orElseGet(TreeMap::new).values()) {
            StorageFile file = new StorageFile(location, storage, entry);
            if (!entry.isFolder()) {
              stored.put(file.place(), file);
            }
          }
          continue;
        } else if (job.is(Verb.DELETE_FOLDER)) {
          Storage.Entry top = storage.stat(location.address().replaceFirst("/+$", "")).orElse(null);
          if (top != null && !top.isFolder()) {
            throw new IOException("it is a file, not a folder");
          } else if (top != null && location.isAddress()) {
            addWhole(new StorageFile(location, storage, top), stored, folders);
          } else if (top != null) {
            doomed.put(RealPaths.entry(location.path()), location.path());
          }
          continue;
        } else if (location.isAddress()) {
          StorageFile.find(location, storage, job.globs())
              .forEach(file -> stored.put(file.place(), file));
          continue;
        }
        named.add(location.path());
        for (Path path : named(location)) {
          checkMayGo(path);
          doomed.put(RealPaths.entry(path), path);
        }
      } catch (IOException e) {
        throw Wording.failure("delete " + location.name(), e);
      }
    }
    Unread unread = new Unread(context, job.settings().includeUnread());
    List<Object> deleted = new ArrayList<>();
    List<Outcome> outcomes = new ArrayList<>();
    List<String> staying = new ArrayList<>();
    for (StorageFile file : stored.values()) {
      try {
        if (unread.stays(file, file.isNamed())) {
          staying.add(file.entry().address());
        } else {
          file.delete();
          outcomes.add(new Outcome(file.entry().address(), "", false));
          deleted.add(file.place());
          FileRecords.written(context, file.place(), "deleted");
        }
      } catch (IOException e) {
        throw Wording.failure("delete " + file.place(), e);
      }
    }
    for (StorageFile folder : folders) {
      String address = folder.entry().address();
      try {
        if (staying.stream().noneMatch(file -> file.startsWith(address + "/"))) {
          folder.storage().deleteFolder(address);
        }
      } catch (IOException e) {
        throw Wording.failure("delete " + folder.place(), e);
      }
    }
    for (Map.Entry<Path, Path> each : doomed.entrySet()) {
      Path given = each.getValue();
      try {
        for (Path gone : delete(each.getKey(), given, named.contains(given), unread)) {
          deleted.add(gone);
          outcomes.add(new Outcome(gone.toString(), "", false));
          FileRecords.written(context, gone, "deleted");
        }
      } catch (IOException e) {
        throw Wording.failure("delete " + given, e);
      }
    }
    context.log(deleted.isEmpty() ? "nothing to delete" : "deleted " + Wording.names(deleted));
    unread.report(context);
    return outcomes;
  }

  private static void addWhole(
      StorageFile top, Map<Object, StorageFile> files, List<StorageFile> folders)
      throws IOException {
    if (!top.entry().isFolder() || FileSelection.isLink(top.entry().address(), top.storage())) {
      files.put(top.place(), top);
      return;
    }
    for (Storage.Entry entry : top.storage().list(top.entry().address() + "/")) {
      addWhole(new StorageFile(top.location(), top.storage(), entry), files, folders);
    }
    folders.add(top);
  }

  /** Returns what has gone: the path as it was given or, if some of a folder stays, the rest. */
  private List<Path> delete(Path real, Path given, boolean named, Unread unread)
      throws IOException, InterruptedException {
    Tree.checkNotInterrupted();
    boolean whole = job.settings().recursive() || job.is(Verb.DELETE_FOLDER);
    if (!whole || !Files.isDirectory(real, LinkOption.NOFOLLOW_LINKS)) {
      if (RealPaths.exists(real) && unread.stays(RealPaths.exists(given) ? given : real, named)) {
        return List.of();
      }
      Files.deleteIfExists(real);
      return List.of(given);
    }
    List<Path> gone = new ArrayList<>();
    Set<Path> staying = new HashSet<>();
    for (Path name : Tree.of(real).entries().descendingKeySet()) {
      Tree.checkNotInterrupted();
      Path path = real.resolve(name);
      if (staying.contains(path) || (RealPaths.exists(path) && unread.stays(path, false))) {
        staying.add(path.getParent());
      } else if (Files.deleteIfExists(path)) {
        gone.add(given.resolve(name));
      }
    }
    return staying.isEmpty() ? List.of(given) : gone;
  }

  /** Leaves out what a glob has reached through a link. */
  private List<Path> named(Location location) throws IOException {
    if (!job.globs() && !RealPaths.exists(location.path()) && location.isGlob()) {
      return List.of();
    }
    Optional<Path> searched = RealPaths.searchedBy(location);
    return RealPaths.matches(location).stream()
        .filter(
            match -> searched.isEmpty() || !isBehindLink(match.toAbsolutePath(), searched.get()))
        .toList();
  }

  private static boolean isBehindLink(Path match, Path searched) {
    return Stream.iterate(
            match.getParent(),
            folder -> folder != null && folder.getNameCount() > searched.getNameCount(),
            Path::getParent)
        .anyMatch(Files::isSymbolicLink);
  }

  private void checkMayGo(Path path) throws IOException {
    if (!job.settings().recursive() && Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      try (Stream<Path> inside = Files.list(path)) {
        if (inside.findAny().isPresent()) {
          throw new Failure(
              path
                  + " is a folder that is not empty; set recursive: true to delete all that it holds");
        }
      }
    }
  }
}
