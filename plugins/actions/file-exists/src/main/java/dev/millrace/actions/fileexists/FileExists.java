package dev.millrace.actions.fileexists;

import dev.millrace.api.Refusal;
import dev.millrace.api.action.Action;
import dev.millrace.api.action.ActionPlan;
import dev.millrace.api.action.ActionPlanning;
import dev.millrace.api.action.ActionType;
import dev.millrace.api.file.FileSelection;
import dev.millrace.api.file.Location;
import dev.millrace.api.file.Storage;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Asks a {@link Watch} whether a file is there. */
@ActionType("file-exists")
@Doc(
    "Tests whether a file or folder is there, and can wait for it. If it is not, `on-failure` runs as a branch; with no `on-failure`, the action fails. See [the rules](actions.md#file-exists).")
public final class FileExists implements Action<FileExists.Settings> {
  public record Settings(
      @Doc("A file, a folder, or a glob that at least one file must match.") Location file,
      @Default("0") @Doc("How long to keep looking, such as `30m`.") Duration wait_,
      @Default("0")
          @Doc("How long it must then stay unchanged, for a file that may still be being written.")
          Duration stableFor,
      @Default("true")
          @Doc("Whether `file` may be a glob. If not, `*` and the like stand for themselves.")
          boolean globs,
      @Default("false") @Doc("Whether the test is that it is not there.") boolean absent,
      @Doc(
              "Makes `file` a folder in which at least one file must be [picked](actions.md#picking-by-name).")
          @Nullable FileSelection pick,
      @Doc("Another file, whose bytes it must have. Neither is a glob.")
          @Nullable Location sameAs) {
    public Settings {
      if (sameAs != null && (absent || pick != null || !wait_.isZero() || !stableFor.isZero())) {
        throw new Refusal("same-as", "same-as goes with no other setting than file");
      }
      if ((absent || !globs) && !(wait_.isZero() && stableFor.isZero())) {
        throw new Refusal("wait and stable-for go with neither absent: true nor globs: false");
      }
    }
  }

  @Override
  public ActionPlan plan(Settings settings, ActionPlanning planning) {
    Location file = settings.file();
    String name = file.name();
    Storage storage = planning.storage(file);
    Location other = settings.sameAs();
    if (other != null) {
      Storage second = planning.storage(other);
      return ActionPlan.test(context -> SameBytes.objection(file, storage, other, second))
          .observing();
    }
    return ActionPlan.test(
            context -> {
              Optional<String> missing =
                  !settings.globs()
                          && settings.pick() == null
                          && !file.isAddress()
                          && !file.isInArchive()
                          && file.isGlob()
                      ? Optional.of("there is no " + name)
                      : new Watch(settings, storage, Watch.Time.REAL).objection(context::log);
              if (!settings.absent()) {
                return missing;
              }
              return missing.isPresent()
                  ? Optional.empty()
                  : Optional.of(
                      name + (settings.pick() == null ? " is there" : " holds such files"));
            })
        .observing();
  }
}
