package dev.millrace.actions.fileexists;

import dev.millrace.api.action.Action;
import dev.millrace.api.action.ActionPlan;
import dev.millrace.api.action.ActionPlanning;
import dev.millrace.api.action.ActionType;
import dev.millrace.api.file.Location;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import java.nio.file.Path;
import java.time.Duration;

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
          Duration stableFor) {}

  @Override
  public ActionPlan plan(Settings settings, ActionPlanning planning) {
    Path path = settings.file().path();
    return ActionPlan.test(
        context -> new Watch(settings, path, Watch.Time.REAL).objection(context::log));
  }
}
