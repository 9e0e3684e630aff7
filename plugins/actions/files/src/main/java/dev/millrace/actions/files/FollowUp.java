package dev.millrace.actions.files;

import dev.millrace.actions.files.FileJob.Verb;
import dev.millrace.api.Refusal;
import dev.millrace.api.file.Location;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Inline;
import org.jspecify.annotations.Nullable;

/** The setting {@code then}: what becomes of the sources. */
public record FollowUp(
    @Default("false") @Doc("Whether they are deleted.") boolean delete,
    @Doc("Or else the folder that they are moved into, with a `/` at its end.")
        @Nullable Location to,
    @Inline Placing placing) {
  public FollowUp {
    if (delete == (to != null) || (to != null && !RealPaths.endsInSlash(to))) {
      throw new Refusal("write then: {delete: true}, or name a folder, as in then: {to: done/}");
    }
    placing.check(delete ? Verb.DELETE : Verb.MOVE);
  }
}
