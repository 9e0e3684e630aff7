package dev.millrace.actions.files;

import dev.millrace.actions.files.FileJob.Verb;
import dev.millrace.api.Refusal;
import dev.millrace.api.file.FileSelection;
import dev.millrace.api.file.Location;
import dev.millrace.api.run.Failure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Refuses the paths that an empty parameter leaves behind, such as the root for <code>${DIR}/
 * </code>. It only looks.
 *
 * @param roots real paths, as the others are
 */
record Guard(Path workflow, Path home, List<Path> roots) {
  private static final String HINT = "; is a parameter empty?";
  private static final Pattern MISSING_NAME = Pattern.compile("//|/\\.?$");
  private static final Pattern PART_OF_A_NAME = Pattern.compile("[^*?./\\\\]");

  static Guard around(Path workflow) throws IOException {
    List<Path> roots = new ArrayList<>();
    workflow.getFileSystem().getRootDirectories().forEach(roots::add);
    return new Guard(
        RealPaths.real(workflow), RealPaths.real(Path.of(System.getProperty("user.home"))), roots);
  }

  void check(FileJob job) throws IOException {
    FileSelection pick = job.pick();
    boolean deletes = job.is(Verb.DELETE) || job.is(Verb.DELETE_FOLDER);
    for (Location location : deletes || job.is(Verb.MOVE) ? job.sources() : List.<Location>of()) {
      if (pick != null || job.is(Verb.DELETE_FOLDER)) {
        checkFolder(location, pick, deletes);
      } else if (!deletes) {
        checkMove(location);
      } else if (job.globs() || location.lacksName() || location.isAddress()) {
        checkDelete(location);
      } else {
        checkDelete(
            new Location(
                location.text().replaceAll("//+", "/"), location.base(), location.wildcards()));
      }
    }
    if (job.to() != null) {
      checkDestination(job.to());
    }
  }

  /** Checks a folder that files are picked from, or that goes whole. Its name may end in /. */
  private void checkFolder(Location folder, @Nullable FileSelection pick, boolean deletes)
      throws IOException {
    if (folder.lacksName() || folder.text().isBlank()) {
      throw refusal(folder, deletes, "a parameter in it is empty");
    } else if (pick != null && pick.hasEmptyParameter()) {
      throw refusal(folder, deletes, "a parameter in the names to pick is empty");
    } else if (pick == null && folder.text().matches("(?s)(.*/)?\\.\\.?/*")) {
      throw refusal(folder, deletes, "it ends in a dot; give the folder's own name");
    }
    Optional<String> role;
    if (folder.isAddress()) {
      role =
          Optional.of("the top folder")
              .filter(top -> folder.text().matches("[^/]*//[^/]*(/+~)?[./]*"));
    } else {
      Path place = pick == null ? RealPaths.entry(folder.path()) : RealPaths.real(folder.path());
      if (roots.contains(place)) {
        throw refusal(folder, deletes, "it is the root folder" + HINT);
      }
      role = role(place, deletes);
    }
    // Two names that nobody has stand for all.
    if (role.isPresent() && (pick == null || (pick.takes("q7.zx") && pick.takes("Wj_k.v9y")))) {
      throw refusal(folder, deletes, "it takes every file in " + role.get() + HINT);
    }
  }

  void checkDestination(Location to) throws IOException {
    if (!to.isAddress() && roots.contains(RealPaths.entry(to.path()))) {
      throw new Refusal("to", Failure.quote(to.text()) + " is the root folder" + HINT);
    }
  }

  void checkMove(Location location) throws IOException {
    check(location, false);
    if (RealPaths.endsInSlash(location)) {
      throw refusal(
          location, false, "it ends in /; leave that out for the folder, or add * for its files");
    }
  }

  void checkDelete(Location location) throws IOException {
    check(location, true);
    String path = location.isAddress() ? location.text().split("://", 2)[1] : location.text();
    if (MISSING_NAME.matcher(path).find()) {
      throw refusal(
          location, true, "a name is missing after a /" + HINT + " If not, leave out that /");
    }
  }

  private void check(Location location, boolean deletes) throws IOException {
    if (location.wildcards() == Location.Wildcards.WIDENED) {
      throw refusal(
          location,
          deletes,
          "a parameter beside the * is empty; if that is meant, make the * part of its value");
    }
    if (location.isAddress()) {
      if (location.text().matches("[^/]*//[^/]*/+(~/)?[*?./]*")) {
        throw refusal(
            location,
            deletes,
            "it takes every file at the top"
                + HINT
                + " If not, give part of the names, as in *.csv");
      }
      return;
    }
    Optional<Path> searched = RealPaths.searchedBy(location);
    Path place =
        searched.isPresent() ? RealPaths.real(searched.get()) : RealPaths.entry(location.path());
    Optional<String> role = role(place, deletes);
    if (role.isEmpty()) {
      return;
    } else if (searched.isEmpty()) {
      throw refusal(location, deletes, "it is " + role.get() + HINT);
    } else if (roots.contains(place)) {
      throw refusal(location, deletes, "it searches the root folder" + HINT);
    }
    Path glob = location.path().toAbsolutePath();
    String pattern = glob.subpath(searched.get().getNameCount(), glob.getNameCount()).toString();
    if (!PART_OF_A_NAME.matcher(pattern).find()) {
      throw refusal(
          location,
          deletes,
          "it takes every file in "
              + role.get()
              + HINT
              + " If not, give part of the names, as in *.csv");
    }
  }

  /** Returns what makes a place too important to lose, if anything does. */
  private Optional<String> role(Path place, boolean deletes) {
    if (roots.contains(place)) {
      return Optional.of("the root folder");
    } else if (workflow.startsWith(place)) {
      return Optional.of(
          (workflow.equals(place) ? "" : "a folder above ") + "the workflow's folder");
    } else if (home.startsWith(place)) {
      return Optional.of((home.equals(place) ? "" : "a folder above ") + "your home folder");
    } else if (deletes && roots.contains(place.getParent())) {
      return Optional.of("a path at the top of the file system");
    }
    return Optional.empty();
  }

  private static Refusal refusal(Location location, boolean deletes, String why) {
    String verb = deletes ? "delete" : "move";
    return new Refusal(
        verb,
        "will not "
            + verb
            + " "
            + Failure.quote(Location.withoutSecrets(location.text()))
            + ": "
            + why);
  }
}
