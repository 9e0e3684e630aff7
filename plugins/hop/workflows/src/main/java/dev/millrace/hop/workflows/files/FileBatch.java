package dev.millrace.hop.workflows.files;

import dev.millrace.actions.files.FileOperation;
import dev.millrace.actions.files.ManageFiles;
import dev.millrace.api.Surroundings;
import dev.millrace.api.action.Action;
import dev.millrace.api.action.ActionContext;
import dev.millrace.api.action.ActionPlan;
import dev.millrace.api.action.ActionPlanning;
import dev.millrace.api.action.ActionType;
import dev.millrace.api.call.Handover;
import dev.millrace.api.file.FileSelection;
import dev.millrace.api.file.Location;
import dev.millrace.api.file.Storage;
import dev.millrace.api.lineage.LineageNotes;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Argument;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.hop.action.ResultFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs the work of {@code files} for each row or result file, and follows up on each file. */
@ActionType("hop-files")
@Doc(
    "For Hop's actions on files, where they take rows, use the result's file names, or go on with each file: runs `files` several times.")
public final class FileBatch implements Action<FileBatch.Settings> {
  /** What a field of a row stands for. */
  public enum Role {
    SOURCE,
    TO,
    NAMES,
    EXCEPT
  }

  public record Settings(
      @Doc("The settings of `files`, for each run in turn.") List<ManageFiles.Settings> steps,
      @Default("[]")
          @Doc(
              "Runs them for each of the `latest` rows, whose first fields replace these settings.")
          List<Role> columns,
      @Doc("Runs them for each file in the `list` that this picks.")
          @Nullable FileSelection resultFiles,
      @Doc("The result's file names, one on each line.") @Nullable String list,
      @Default("false") @Doc("Whether the targets join the list.") boolean addTargets,
      @Default("false") @Doc("Whether the sources leave it.") boolean dropSources,
      @Doc("The settings of `files` for each source that is done.")
          ManageFiles.@Nullable Settings then,
      @Doc("Those for each source whose target was there already.")
          ManageFiles.@Nullable Settings otherwise,
      @Doc("How many sources must be done. A step that fails is then only reported.")
          @Nullable Integer atLeast) {}

  @Override
  public ActionPlan plan(Settings settings, ActionPlanning planning) throws IOException {
    LineageNotes notes = LineageNotes.of(planning);
    notes.hides("handles files that only the run can name", List.of());
    notes.mayUseAnything();
    boolean changes = settings.addTargets() || settings.dropSources();
    planning.willHandOn(changes ? ResultFiles.outline() : Handover.NOTHING);
    RowValues rows = settings.columns().isEmpty() ? null : new RowValues(planning);
    if (rows == null && settings.resultFiles() == null) {
      for (ManageFiles.Settings step : settings.steps()) {
        FileOperation unused = FileOperation.of(step, planning, false);
      }
    }
    return ActionPlan.of(
        context -> {
          Set<String> list = ResultFiles.parse(Objects.requireNonNullElse(settings.list(), ""));
          int done = 0;
          for (ManageFiles.Settings step : steps(settings, rows, list, planning)) {
            try {
              done += run(step, settings, list, planning, context);
            } catch (Failure e) {
              if (settings.atLeast() == null) {
                throw e;
              }
              context.log(String.valueOf(e.getMessage()));
            }
          }
          if (settings.atLeast() != null && done < settings.atLeast()) {
            throw new Failure(
                "%s files were done, and %s must be".formatted(done, settings.atLeast()));
          } else if (changes) {
            context.handOn(ResultFiles.handover(list, settings.list()));
          }
        });
  }

  private static List<ManageFiles.Settings> steps(
      Settings settings, @Nullable RowValues rows, Set<String> list, Surroundings planning)
      throws Exception {
    FileSelection picked = settings.resultFiles();
    if (rows == null && picked == null) {
      return settings.steps();
    } else if (picked != null
        && picked.hasEmptyParameter()
        && settings.steps().stream().anyMatch(step -> step.copy().isEmpty())) {
      throw new Failure("will not remove result files, since a variable in the wildcard is empty");
    }
    List<ManageFiles.Settings> steps = new ArrayList<>();
    for (ManageFiles.Settings step : settings.steps()) {
      if (rows != null) {
        for (List<String> row : rows.read(settings.columns().size())) {
          forRow(step, settings.columns(), row, rows).ifPresent(steps::add);
        }
      } else if (picked != null) {
        for (String address : list) {
          Location file = RowValues.exactly(address);
          Storage.Entry entry =
              planning
                  .storage(file)
                  .stat(address)
                  .orElseThrow(
                      () ->
                          new Failure("the result names " + file.name() + ", which is not there"));
          if (picked.takes(entry.name())) {
            steps.add(step.on(file, step.to(), null));
          }
        }
      }
    }
    return steps;
  }

  /** Hop passes over a row that names no source or no target. */
  private static Optional<ManageFiles.Settings> forRow(
      ManageFiles.Settings step, List<Role> roles, List<String> row, RowValues rows) {
    Function<Role, String> value = role -> roles.contains(role) ? row.get(roles.indexOf(role)) : "";
    Location to = step.to();
    if (value.apply(Role.SOURCE).isBlank()
        || (roles.contains(Role.TO) && value.apply(Role.TO).isEmpty())) {
      return Optional.empty();
    } else if (to != null && roles.contains(Role.TO)) {
      to =
          RowValues.exactly(
              rows.location(value.apply(Role.TO)).text() + (to.text().endsWith("/") ? "/" : ""));
    }
    FileSelection pick = step.pick();
    if (pick != null) {
      Argument names = rows.mask(value.apply(Role.NAMES));
      pick =
          new FileSelection(
              names != null ? names : pick.names(),
              rows.mask(value.apply(Role.EXCEPT)),
              pick.subfolders());
    }
    return Optional.of(step.on(rows.location(value.apply(Role.SOURCE)), to, pick));
  }

  /** Returns how many sources it has done. */
  private static int run(
      ManageFiles.Settings step,
      Settings settings,
      Set<String> list,
      Surroundings planning,
      ActionContext context)
      throws IOException, InterruptedException {
    ManageFiles.Settings then = settings.then();
    if (then != null) {
      // What is packed will go, so it must pass the checks for that.
      for (Location source : step.sources()) {
        FileOperation unused =
            FileOperation.of(then.on(source, then.to(), step.pick()), planning, false);
      }
    }
    Set<String> done = new LinkedHashSet<>();
    Set<String> skipped = new LinkedHashSet<>();
    List<FileOperation.Outcome> outcomes =
        FileOperation.of(step, planning, false, settings.otherwise() != null).run(context);
    for (FileOperation.Outcome outcome : outcomes) {
      if (!outcome.source().isEmpty()) {
        (outcome.skipped() ? skipped : done).add(outcome.source());
      }
      if (settings.dropSources() && !outcome.skipped()) {
        list.remove(ResultFiles.whole(outcome.source()));
      }
      // Hop lists an archive that it has left as it was.
      boolean counts = !outcome.skipped() || !step.zip().isEmpty();
      if (settings.addTargets()
          && counts
          && !outcome.target().isEmpty()
          && !outcome.target().endsWith("/")) {
        list.add(ResultFiles.whole(outcome.target()));
      }
    }
    followUp(settings.then(), done, planning, context);
    for (FileOperation.Outcome outcome :
        followUp(settings.otherwise(), skipped, planning, context)) {
      if (!outcome.skipped()) {
        done.add(outcome.source());
        if (settings.addTargets() && !outcome.target().isEmpty()) {
          list.add(ResultFiles.whole(outcome.target()));
        }
      }
    }
    return done.size();
  }

  private static List<FileOperation.Outcome> followUp(
      ManageFiles.@Nullable Settings step,
      Set<String> files,
      Surroundings planning,
      ActionContext context)
      throws IOException, InterruptedException {
    List<FileOperation.Outcome> outcomes = new ArrayList<>();
    if (step != null) {
      for (String file : files) {
        ManageFiles.Settings one =
            step.on(RowValues.exactly(ResultFiles.whole(file)), step.to(), null);
        outcomes.addAll(FileOperation.of(one, planning, false).run(context));
      }
    }
    return outcomes;
  }
}
