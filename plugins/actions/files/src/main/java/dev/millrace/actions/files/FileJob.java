package dev.millrace.actions.files;

import dev.millrace.api.file.FileSelection;
import dev.millrace.api.file.Location;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One piece of an action's work: all of it, that of one row, or what follows either.
 *
 * @param number tells it from the action's others, and is the same in each attempt
 * @param settings for those that all the pieces share
 */
record FileJob(
    int number,
    Verb verb,
    List<Location> sources,
    @Nullable Location to,
    @Nullable FileSelection pick,
    Placing placing,
    boolean globs,
    @Nullable FollowUp then,
    ManageFiles.Settings settings) {
  enum Verb {
    COPY,
    MOVE,
    ZIP,
    UNZIP,
    DELETE,
    MAKE_FOLDER,
    DELETE_FOLDER,
    WRITE;

    /** Returns the name of its setting. */
    String word() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    boolean hasTarget() {
      return this != DELETE && this != MAKE_FOLDER && this != DELETE_FOLDER;
    }
  }

  boolean is(Verb other) {
    return verb == other;
  }

  /** Returns the same work on other files. */
  FileJob on(
      int other, List<Location> files, @Nullable Location target, @Nullable FileSelection picked) {
    return new FileJob(other, verb, files, target, picked, placing, globs, then, settings);
  }

  /** Returns what {@code then} would do if it took all that this job may take. */
  Optional<FileJob> widestFollowUp() {
    return followUp(sources, pick, pick == null);
  }

  /** Returns what {@code then} does with some files. */
  Optional<FileJob> followUp(List<Location> files) {
    return followUp(files, null, false);
  }

  private Optional<FileJob> followUp(
      List<Location> files, @Nullable FileSelection picked, boolean asGlobs) {
    if (then == null || files.isEmpty()) {
      return Optional.empty();
    }
    Verb next = then.delete() ? Verb.DELETE : Verb.MOVE;
    return Optional.of(
        new FileJob(
            -number, next, files, then.to(), picked, then.placing(), asGlobs, null, settings));
  }

  boolean goesIntoFolder() {
    return to != null && (RealPaths.endsInSlash(to) || is(Verb.UNZIP));
  }

  /** Says which folder is missing, if {@code needs-folder} asks for one. */
  Optional<String> missingFolder() {
    if (to == null || !placing.needsFolder() || to.isAddress()) {
      return Optional.empty();
    }
    Path folder = goesIntoFolder() ? to.path() : to.path().toAbsolutePath().getParent();
    return folder == null || Files.isDirectory(folder)
        ? Optional.empty()
        : Optional.of("there is no folder " + folder + "; make it first");
  }

  /** Returns a glob for all that may be picked from a source, or else the source. */
  Location below(Location source) {
    return pick == null || (!source.isAddress() && Files.isRegularFile(source.path()))
        ? source
        : new Location(
            source.text().replaceFirst("/*$", pick.subfolders() ? "/**" : "/*"), source.base());
  }
}
