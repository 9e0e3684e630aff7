package dev.millrace.actions.files;

import dev.millrace.api.Refusal;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import org.jspecify.annotations.Nullable;

/** The settings that say how a file gets its place below {@code to}. */
public record Placing(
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
        boolean needsFolder) {
  /** What happens where a target is there already. */
  public enum Existing {
    COMPARE,
    FAIL,
    SKIP,
    KEEP_BOTH,
    APPEND
  }

  /** Refuses what does not suit some work. */
  void check(FileJob.Verb verb) {
    if (!verb.hasTarget() && overwrite) {
      throw new Refusal(
          "overwrite", "\"overwrite\" goes only with copy, move, zip and unzip, and with write");
    } else if (!verb.hasTarget()
        && (rename != null || existing != Existing.COMPARE || needsFolder)) {
      throw new Refusal("rename, existing and needs-folder go only with \"to\"");
    } else if (overwrite && existing != Existing.COMPARE) {
      throw new Refusal("existing", "give either existing or overwrite");
    } else if (existing == Existing.APPEND
        && verb != FileJob.Verb.ZIP
        && verb != FileJob.Verb.WRITE) {
      throw new Refusal("existing", "only zip and write can append");
    }
  }
}
