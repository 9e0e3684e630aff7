package dev.millrace.api.lineage;

import dev.millrace.api.DataName;
import dev.millrace.api.Input;
import dev.millrace.api.Output;
import dev.millrace.api.Surroundings;
import dev.millrace.api.file.Location;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * What lineage needs to know beyond {@link Output#derives} and {@link Output#carries}. A plugin
 * that notes nothing is shown as hiding the way. One that notes anything is taken to have noted all
 * that it does with its fields and with data outside.
 *
 * <p>A transform notes a file or table that it writes or looks up before it inspects it. If that is
 * not there yet, it is then taken to pass its input's fields on, with those that it has added or
 * {@linkplain #looksUp noted}.
 */
public interface LineageNotes {
  /** Stands in wherever nobody has asked for lineage. */
  LineageNotes IGNORED = new LineageNotes() {};

  /** The engine's side. */
  interface Taker {
    /** Returns the notes of the transform or action that is being planned. */
    LineageNotes lineageNotes();
  }

  /** Returns those of a transform or an action, while it plans. */
  static LineageNotes of(Surroundings planning) {
    return planning instanceof Taker taker ? taker.lineageNotes() : IGNORED;
  }

  /** Returns whether the plan is made only for its lineage, and so will never run. */
  default boolean areTaken() {
    return false;
  }

  /** Notes that there is nothing to note. */
  default void nothingElse() {}

  /**
   * Notes that an input's rows, and some of its fields, decide which rows there are, or their
   * order. In a transform that writes, these are the rows that it writes.
   */
  default void decidesRows(Input input, Collection<String> fields) {}

  /** Notes that each row of an input leads to at least one of the main output. */
  default void keepsRows(Input input) {}

  /** Notes that an input's rows, and some of its fields, choose the value that a field gets. */
  default void picks(String field, Input input, Collection<String> keys) {}

  /** In a source, notes that a field has the values of a column with another name. */
  default void readsAs(String field, String column) {}

  /** In a source, notes that a field is no column of what it reads. */
  default void makes(String field) {}

  /** Notes that the file has no names for its columns. */
  default void byPosition() {}

  /**
   * Notes fields that are added from a table, as the run has left it so far.
   *
   * @param columns for each added field, its column
   * @param keys the columns that choose the table's row
   */
  default void looksUp(DataName table, Map<String, String> columns, Collection<String> keys) {}

  /**
   * Notes the file that gets the columns which the transform {@linkplain #fills fills}.
   *
   * @param files a glob if it names them as it runs
   * @param replaces whether nothing of what was there before is left
   */
  default void writesTo(Location files, boolean replaces) {}

  /** Like {@link #writesTo(Location, boolean)}, where only the files that get rows are replaced. */
  default void replacesSomeOf(Location files) {
    writesTo(files, false);
  }

  /** Like {@link #writesTo(Location, boolean)}, for a table. A {@code *} stands for any text. */
  default void writesTo(DataName table, boolean replaces) {}

  /**
   * Notes a column that gets the values of a field of the main input. Without any such note, a file
   * gets each field under its own name.
   */
  default void fills(String column, String field) {}

  /** Notes a column whose values are made from some fields of the main input, or from none. */
  default void fillsFrom(String column, Collection<String> fields) {}

  /**
   * Notes fields that go where lineage cannot follow. Any added field of which nothing else is said
   * may come from them. For an action, they are of the rows that it takes.
   *
   * @param how completes a sentence about the step, such as "runs a script"
   */
  default void hides(String how, Collection<String> fields) {}

  /** Notes files that may be read in a way that lineage cannot follow. */
  default void mayRead(Location files) {}

  /** Notes files that may be written in a way that lineage cannot follow. */
  default void mayWrite(Location files) {}

  /** Notes that any file or table may be read or changed. */
  default void mayUseAnything() {}

  /** Notes that any table of a {@linkplain DataName#database database} may be read. */
  default void mayQuery(String database) {}

  /** Notes that any table of a {@linkplain DataName#database database} may be read or changed. */
  default void mayChange(String database) {}

  /**
   * Notes that an action copies a file, a folder or a glob's files as they are.
   *
   * @param to the folder to put them in if it ends in a slash, and otherwise the new name
   */
  default void copies(Location from, Location to) {}

  /**
   * Notes that an action copies some columns of a table, under their names, to a table or a file.
   *
   * @param replaces whether nothing of what was there before is left
   */
  default void copies(DataName from, DataName to, List<String> columns, boolean replaces) {}

  /** Notes that a file, a folder or a glob's files are gone after an action. */
  default void removes(Location files) {}
}
