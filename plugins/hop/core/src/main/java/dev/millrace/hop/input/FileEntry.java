package dev.millrace.hop.input;

import dev.millrace.api.Refusal;
import dev.millrace.api.file.FileSelection;
import dev.millrace.api.file.Location;
import dev.millrace.api.file.Storage;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Shorthand;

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
    ALL;

    boolean takes(Storage.Entry entry) {
      return this == ALL || entry.isFolder() != (this == FILES);
    }
  }

  /** Returns its masks. They may come from a row, so a bad one is a failure. */
  public FileSelection selection() {
    try {
      return FileSelection.of(mask, exclude, subfolders);
    } catch (Refusal badMask) {
      throw new Failure(String.valueOf(badMask.getMessage()), badMask);
    }
  }
}
