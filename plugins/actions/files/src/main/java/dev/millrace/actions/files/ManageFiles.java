package dev.millrace.actions.files;

import dev.millrace.api.Absence;
import dev.millrace.api.Refusal;
import dev.millrace.api.action.Action;
import dev.millrace.api.action.ActionPlan;
import dev.millrace.api.action.ActionPlanning;
import dev.millrace.api.action.ActionType;
import dev.millrace.api.call.Handover;
import dev.millrace.api.file.FileSelection;
import dev.millrace.api.file.Location;
import dev.millrace.api.lineage.LineageNotes;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks the settings, and picks the work that they ask for. */
@ActionType("files")
@Doc(
    "Copies, moves, zips, unzips, writes or deletes files and folders, or makes folders: one of these in each action. See [the rules](actions.md#files).")
public final class ManageFiles implements Action<ManageFiles.Settings> {
  /** What happens where a target is there already. */
  public enum Existing {
    COMPARE,
    FAIL,
    SKIP,
    KEEP_BOTH,
    APPEND
  }

  public record Settings(
      @Default("[]") @Doc("Files, folders or globs to copy.") List<Location> copy,
      @Default("[]") @Doc("Files, folders or globs to move.") List<Location> move,
      @Default("[]")
          @Doc("Files, folders or globs to pack into [an archive](archives.md#zip-and-unzip).")
          List<Location> zip,
      @Default("[]") @Doc("Archives, or globs of them, to unpack.") List<Location> unzip,
      @Doc("Text to write to a file.") @Nullable String write,
      @Default("UTF-8") @Doc("For `write`: the file's encoding.") Charset encoding,
      @Doc(
              "For `copy` and `move`: the folder to put them in if it ends in `/`, and otherwise the new name. For `zip`, the archive; for `unzip`, the folder; for `write`, the file.")
          @Nullable Location to,
      @Doc(
              "Makes each source a folder to [pick files from](actions.md#picking-by-name), or one file.")
          @Nullable FileSelection pick,
      @Doc("For `unzip`: the files to take from an archive, in any of its folders.")
          @Nullable FileSelection members,
      @Doc(
              "With `to`: each target's [new name](actions.md#names-and-clashes), such as `{stem}-old{extension}`.")
          @Nullable String rename,
      @Default("false") @Doc("With `to`: whether a file may replace another.") boolean overwrite,
      @Default("compare")
          @Doc(
              "Without `overwrite`: what happens if [a target exists](actions.md#names-and-clashes).")
          Existing existing,
      @Default("false")
          @Doc("Whether the folder of `to` must be there already, if it is on this machine.")
          boolean needsFolder,
      @Default("[]") @Doc("Files, folders or globs to delete, if they are there.")
          List<Location> delete,
      @Default("false") @Doc("For `delete`: whether a folder goes with all that it holds.")
          boolean recursive,
      @Default("true")
          @Doc(
              "For `delete`: whether it takes globs. If not, `*` and the like stand for themselves.")
          boolean globs,
      @Default("false")
          @Doc(
              "Whether `move`, `delete` and `overwrite` also take a file that matches an earlier action's input, but that it did not read as it is now.")
          boolean includeUnread,
      @Default("[]") @Doc("Folders to make, with their parents, unless they are there.")
          List<Location> makeFolder,
      @Default("[]") @Doc("Folders to delete with all that they hold, if they are there. No globs.")
          List<Location> deleteFolder) {
    public Settings {
      boolean transfers = delete.isEmpty() && makeFolder.isEmpty() && deleteFolder.isEmpty();
      if (Stream.of(copy, move, zip, unzip, delete, makeFolder, deleteFolder)
              .filter(list -> !list.isEmpty())
              .count()
          != (write == null ? 1 : 0)) {
        throw new Refusal(
            "give exactly one of copy, move, zip, unzip, delete and make-folder, or else delete-folder or write");
      } else if (transfers && to == null) {
        throw new Refusal(
            "the setting \"to\" is required with copy, move, zip and unzip, and with write");
      } else if (!transfers && (to != null || overwrite)) {
        String setting = to != null ? "to" : "overwrite";
        throw new Refusal(
            setting,
            "\"" + setting + "\" goes only with copy, move, zip and unzip, and with write");
      } else if (!transfers && (rename != null || existing != Existing.COMPARE || needsFolder)) {
        throw new Refusal("rename, existing and needs-folder go only with \"to\"");
      } else if (overwrite && existing != Existing.COMPARE) {
        throw new Refusal("existing", "give either existing or overwrite");
      } else if (existing == Existing.APPEND && zip.isEmpty() && write == null) {
        throw new Refusal("existing", "only zip and write can append");
      } else if (pick != null
          && (recursive || write != null || !makeFolder.isEmpty() || !deleteFolder.isEmpty())) {
        throw new Refusal(
            "pick",
            "\"pick\" goes only with copy, move, zip, unzip, and a delete that is not recursive");
      } else if (members != null && unzip.isEmpty()) {
        throw new Refusal("members", "\"members\" goes only with unzip");
      } else if (!globs && delete.isEmpty()) {
        throw new Refusal("globs", "\"globs\" goes only with delete");
      } else if (includeUnread && !makeFolder.isEmpty()) {
        throw new Refusal("include-unread", "\"include-unread\" does not go with make-folder");
      } else if (recursive && delete.isEmpty()) {
        throw new Refusal(
            "recursive", "\"recursive\" goes only with delete; a folder is copied or moved whole");
      }
    }

    /** Returns all that it reads or removes. */
    public List<Location> sources() {
      return Stream.of(copy, move, zip, unzip, delete, deleteFolder).flatMap(List::stream).toList();
    }

    /** Returns the same work for one source, and perhaps another target. */
    public Settings on(Location source, @Nullable Location target, @Nullable FileSelection picked) {
      UnaryOperator<List<Location>> one = list -> list.isEmpty() ? list : List.of(source);
      return new Settings(
          one.apply(copy),
          one.apply(move),
          one.apply(zip),
          one.apply(unzip),
          write,
          encoding,
          target,
          picked,
          members,
          rename,
          overwrite,
          existing,
          needsFolder,
          one.apply(delete),
          recursive,
          globs,
          includeUnread,
          one.apply(makeFolder),
          one.apply(deleteFolder));
    }
  }

  @Override
  public ActionPlan plan(Settings settings, ActionPlanning planning) throws IOException {
    // Said first, since a placeholder may be refused below.
    planning.willHandOn(Handover.NOTHING);
    noteLineage(settings, LineageNotes.of(planning));
    FileOperation operation = FileOperation.of(settings, planning, true);
    Optional<Path> missing = missingFolder(settings);
    if (missing.isPresent()) {
      planning.inspecting();
      throw new Absence("to", makeItFirst(missing.get()));
    }
    return ActionPlan.of(operation::run);
  }

  /** Returns the folder that {@code needs-folder} asks for, if it is not there now. */
  static Optional<Path> missingFolder(Settings settings) {
    Location to = settings.to();
    if (to == null || !settings.needsFolder() || to.isAddress()) {
      return Optional.empty();
    }
    boolean isFolder = RealPaths.endsInSlash(to) || !settings.unzip().isEmpty();
    return Optional.ofNullable(isFolder ? to.path() : to.path().toAbsolutePath().getParent())
        .filter(folder -> !Files.isDirectory(folder));
  }

  static String makeItFirst(Path folder) {
    return "there is no folder " + folder + "; make it first";
  }

  /** Returns a glob for all that may be picked from a source, or else the source. */
  static Location below(Location source, Settings settings) {
    FileSelection pick = settings.pick();
    return pick == null || (!source.isAddress() && Files.isRegularFile(source.path()))
        ? source
        : new Location(
            source.text().replaceFirst("/*$", pick.subfolders() ? "/**" : "/*"), source.base());
  }

  private static void noteLineage(Settings settings, LineageNotes notes) {
    Location to = settings.to();
    notes.nothingElse();
    if (to != null && (settings.pick() != null || settings.rename() != null)) {
      notes.hides("picks or renames files", List.of());
      settings.sources().forEach(source -> notes.mayRead(below(source, settings)));
      notes.mayWrite(
          RealPaths.endsInSlash(to) || !settings.unzip().isEmpty()
              ? new Location(to.text() + "/**", to.base())
              : to);
    } else if (to == null) {
      settings.sources().forEach(source -> notes.removes(below(source, settings)));
    } else if (settings.write() != null) {
      notes.mayWrite(to);
    } else if (settings.zip().isEmpty() && settings.unzip().isEmpty()) {
      settings.sources().forEach(source -> notes.copies(source, to));
      settings.move().forEach(notes::removes);
    } else {
      boolean packs = settings.unzip().isEmpty();
      notes.hides(packs ? "packs an archive" : "unpacks an archive", List.of());
      settings.sources().forEach(notes::mayRead);
      notes.mayWrite(packs ? to : new Location(to.text() + "/**", to.base()));
    }
  }
}
