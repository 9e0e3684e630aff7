package dev.millrace.hop.input;

import dev.millrace.api.file.Location;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Shorthand;
import dev.millrace.hop.value.JavaRegex;

/** A file, or a folder with masks. */
public record FileEntry(
    @Shorthand @Doc("A file or a folder.") Location path,
    @Default("") @Doc("In a folder, a regular expression for the whole names to take.") String mask,
    @Default("") @Doc("One for the names to leave out.") String exclude,
    @Default("false") @Doc("Whether it is an error if this names nothing.") boolean required,
    @Default("false") @Doc("Look in subfolders too.") boolean subfolders) {

  /** What to take from a folder. */
  public enum Kind {
    FILES,
    FOLDERS,
    /** Like {@link #FOLDERS}, but a file names nothing, and a required folder may have none. */
    SUBFOLDERS,
    ALL
  }

  /** Returns whether its masks take a name. */
  public boolean takes(String name) {
    return (mask.isEmpty() || JavaRegex.matchesName(mask, name))
        && (exclude.isEmpty() || !JavaRegex.matchesName(exclude, name));
  }

  /** Returns one regular expression for the names that it takes. */
  String names() {
    return (exclude.isEmpty() ? "" : "(?!(?:" + exclude + ")$)")
        + (mask.isEmpty() ? ".*" : "(?:" + mask + ")");
  }
}
