package dev.millrace.actions.files;

import dev.millrace.api.action.ActionContext;
import dev.millrace.api.action.ActionPlan;
import dev.millrace.api.file.Location;
import dev.millrace.api.run.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Deletes what some locations name, and never what a link leads to. */
record Deletion(List<Location> locations, boolean recursive, boolean globs)
    implements ActionPlan.Step {
  @Override
  public void run(ActionContext context) throws InterruptedException {
    // By their real places, which stay right when a link or a folder on the way has gone.
    Map<Path, Path> doomed = new LinkedHashMap<>();
    for (Location location : locations) {
      try {
        for (Path path : named(location)) {
          checkMayGo(path);
          doomed.put(Places.entry(path), path);
        }
      } catch (IOException e) {
        throw Wording.failure("delete " + location.path(), e);
      }
    }
    for (Map.Entry<Path, Path> each : doomed.entrySet()) {
      try {
        if (recursive && Places.exists(each.getKey())) {
          Tree.of(each.getKey()).delete();
        } else {
          Tree.checkNotInterrupted();
          Files.deleteIfExists(each.getKey());
        }
      } catch (IOException e) {
        throw Wording.failure("delete " + each.getValue(), e);
      }
    }
    context.log(
        doomed.isEmpty()
            ? "nothing to delete"
            : "deleted " + Wording.names(List.copyOf(doomed.values())));
  }

  /** Leaves out what a glob has reached through a link. */
  private List<Path> named(Location location) throws IOException {
    if (!globs && !Places.exists(location.path()) && location.isGlob()) {
      return List.of();
    }
    Optional<Path> searched = Places.searchedBy(location);
    return Places.matches(location).stream()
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
    if (!recursive && Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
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
