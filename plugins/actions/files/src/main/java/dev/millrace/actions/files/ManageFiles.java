package dev.millrace.actions.files;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.actions.files.FileJob.Verb;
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
import dev.millrace.api.settings.Inline;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks the settings, and picks the work that they ask for. */
@ActionType("files")
@Doc(
    "Copies, moves, zips, unzips, writes or deletes files and folders, or makes folders: one of these in each action. See [the rules](actions.md#files).")
public final class ManageFiles implements Action<ManageFiles.Settings> {
  public record Settings(
      @Doc("Files, folders or globs to copy.") @Nullable List<Location> copy,
      @Doc("Files, folders or globs to move.") @Nullable List<Location> move,
      @Doc("Files, folders or globs to pack into [an archive](archives.md#zip-and-unzip).")
          @Nullable List<Location> zip,
      @Doc("Archives, or globs of them, to unpack.") @Nullable List<Location> unzip,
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
      @Inline Placing placing,
      @Doc("Files, folders or globs to delete, if they are there.") @Nullable List<Location> delete,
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
      @Doc("Folders to make, with their parents, unless they are there.")
          @Nullable List<Location> makeFolder,
      @Doc("Folders to delete with all that they hold, if they are there. No globs.")
          @Nullable List<Location> deleteFolder,
      @Doc(
              "Does the work [for each row](actions.md#files-that-rows-name) of an earlier action, or of `latest`.")
          @Nullable String rows,
      @Default("{}")
          @Doc("With `rows`: the settings that fields give, such as `{move: path, to: target}`.")
          Map<String, String> fields,
      @Doc("Deletes or moves [the sources afterwards](actions.md#tidying-up-afterwards).")
          @Nullable FollowUp then,
      @Doc("Parameters that tell later actions [what was done](actions.md#what-was-done).")
          @Nullable FileCapture capture,
      @Default("false")
          @Doc("Whether a source or a row that fails is only reported, and the action succeeds.")
          boolean ignoreFailures) {
    /** Returns all the work as one job, or refuses settings that do not go together. */
    FileJob job() {
      Map<Verb, @Nullable List<Location>> given = new EnumMap<>(Verb.class);
      given.put(Verb.COPY, copy);
      given.put(Verb.MOVE, move);
      given.put(Verb.ZIP, zip);
      given.put(Verb.UNZIP, unzip);
      given.put(Verb.DELETE, delete);
      given.put(Verb.MAKE_FOLDER, makeFolder);
      given.put(Verb.DELETE_FOLDER, deleteFolder);
      Function<Verb, List<Location>> sourcesOf =
          verb -> requireNonNullElse(given.get(verb), List.of());
      List<Verb> named =
          Stream.of(Verb.values())
              .filter(
                  verb ->
                      verb == Verb.WRITE
                          ? write != null
                          : fields.containsKey(verb.word()) || !sourcesOf.apply(verb).isEmpty())
              .toList();
      if (named.isEmpty()) {
        // A list from a parameter may be empty.
        named = given.keySet().stream().filter(verb -> given.get(verb) != null).toList();
      }
      if (named.size() != 1) {
        throw new Refusal(
            "give exactly one of copy, move, zip, unzip, delete and make-folder, or else delete-folder or write");
      }
      Verb verb = named.get(0);
      List<Location> sources = sourcesOf.apply(verb);
      check(verb);
      checkRows(verb, sources);
      return new FileJob(1, verb, sources, to, pick, placing, globs, then, this);
    }

    private void check(Verb verb) {
      boolean hasTo = to != null || fields.containsKey("to");
      boolean transfers = verb.hasTarget() && verb != Verb.WRITE;
      if (verb.hasTarget() && !hasTo) {
        throw new Refusal(
            "the setting \"to\" is required with copy, move, zip and unzip, and with write");
      }
      only("to", hasTo, verb.hasTarget(), "copy, move, zip and unzip, and with write");
      placing.check(verb);
      only(
          "pick",
          pick != null,
          !recursive && (transfers || verb == Verb.DELETE),
          "copy, move, zip, unzip, and a delete that is not recursive");
      only("members", members != null, verb == Verb.UNZIP, "unzip");
      only("globs", !globs, verb == Verb.DELETE, "delete");
      only(
          "recursive", recursive, verb == Verb.DELETE, "delete; a folder is copied or moved whole");
      only(
          "then",
          then != null,
          verb == Verb.MOVE ? placing.existing() == Placing.Existing.SKIP : transfers,
          "copy, zip and unzip, and with a move that has existing: skip");
      if (includeUnread && verb == Verb.MAKE_FOLDER) {
        throw new Refusal("include-unread", "\"include-unread\" does not go with make-folder");
      }
    }

    private void checkRows(Verb verb, List<Location> sources) {
      only("fields", !fields.isEmpty(), rows != null, "rows");
      if (rows != null
          && (verb == Verb.WRITE || !sources.isEmpty() || !fields.containsKey(verb.word()))) {
        throw new Refusal(
            "rows", "with rows, a field names the files; write fields: {copy: FIELD} or the like");
      }
      List<String> known = List.of(verb.word(), "to", "names", "except");
      for (String setting : fields.keySet()) {
        if (!known.contains(setting)) {
          throw new Refusal(
              setting, "no field can give \"" + setting + "\"; " + Refusal.suggest(setting, known));
        }
        only(setting, setting.equals("names") || setting.equals("except"), pick != null, "pick");
      }
      if (to != null && fields.containsKey("to")) {
        throw new Refusal("to", "\"to\" is under fields too; remove one");
      }
    }

    private static void only(String setting, boolean isGiven, boolean suits, String partners) {
      if (isGiven && !suits) {
        throw new Refusal(setting, "\"" + setting + "\" goes only with " + partners);
      }
    }
  }

  @Override
  public ActionPlan plan(Settings settings, ActionPlanning planning) throws IOException {
    // Said first, since a placeholder may be refused below.
    FileCapture capture = settings.capture();
    planning.willHandOn(capture == null ? Handover.NOTHING : capture.outline());
    FileJob job = settings.job();
    LineageNotes notes = LineageNotes.of(planning);
    if (settings.rows() != null) {
      notes.hides("handles the files that rows name", List.of());
      notes.mayUseAnything();
      RowJobs rows = new RowJobs(job, planning.rows(settings.rows()), planning.folder());
      rows.check();
      return ActionPlan.of(
          context -> new FileAttempt(settings, planning, context).run(rows.read()));
    }
    noteLineage(job, notes);
    job.widestFollowUp().ifPresent(followUp -> noteLineage(followUp, notes));
    boolean isIdle = job.sources().isEmpty() && !job.is(Verb.WRITE);
    if (!isIdle) {
      FileAttempt.check(job, planning);
    }
    Optional<String> missing = settings.ignoreFailures() ? Optional.empty() : job.missingFolder();
    if (missing.isPresent()) {
      planning.inspecting();
      throw new Absence("to", missing.get());
    }
    List<FileJob> jobs = isIdle ? List.of() : apart(job);
    return ActionPlan.of(context -> new FileAttempt(settings, planning, context).run(jobs));
  }

  /** Gives each source a job of its own, if one may fail without the others. */
  private static List<FileJob> apart(FileJob job) {
    if (!job.settings().ignoreFailures() || job.is(Verb.ZIP) || job.is(Verb.WRITE)) {
      return List.of(job);
    }
    List<FileJob> jobs = new ArrayList<>();
    job.sources()
        .forEach(
            source -> jobs.add(job.on(jobs.size() + 1, List.of(source), job.to(), job.pick())));
    return jobs;
  }

  private static void noteLineage(FileJob job, LineageNotes notes) {
    Location to = job.to();
    notes.nothingElse();
    if (job.is(Verb.MAKE_FOLDER)) {
      return;
    } else if (to == null) {
      job.sources().forEach(source -> notes.removes(job.below(source)));
    } else if (job.pick() != null || job.placing().rename() != null) {
      notes.hides("picks or renames files", List.of());
      job.sources().forEach(source -> notes.mayRead(job.below(source)));
      notes.mayWrite(job.goesIntoFolder() ? new Location(to.text() + "/**", to.base()) : to);
    } else if (job.is(Verb.WRITE)) {
      notes.mayWrite(to);
    } else if (job.is(Verb.COPY) || job.is(Verb.MOVE)) {
      job.sources().forEach(source -> notes.copies(source, to));
      if (job.is(Verb.MOVE)) {
        job.sources().forEach(notes::removes);
      }
    } else {
      notes.hides(job.is(Verb.ZIP) ? "packs an archive" : "unpacks an archive", List.of());
      job.sources().forEach(notes::mayRead);
      notes.mayWrite(job.is(Verb.ZIP) ? to : new Location(to.text() + "/**", to.base()));
    }
  }
}
