package dev.millrace.api;

import dev.millrace.api.call.Caller;
import dev.millrace.api.data.Field;
import dev.millrace.api.file.Http;
import dev.millrace.api.file.IncrementalFiles;
import dev.millrace.api.file.InputFile;
import dev.millrace.api.file.InputFiles;
import dev.millrace.api.file.ListingFilter;
import dev.millrace.api.file.Listings;
import dev.millrace.api.file.Location;
import dev.millrace.api.file.OutputFile;
import dev.millrace.api.file.OutputFolder;
import dev.millrace.api.incremental.Cursor;
import dev.millrace.api.incremental.Incremental;
import dev.millrace.api.incremental.PositionKeeper;
import dev.millrace.api.incremental.PositionStore;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.RunScope;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One transform's place in the pipeline, valid during {@link Transform#plan}, except where a method
 * says otherwise. What a transform asks for here is what it takes: the planner refuses a {@code
 * from} that gives more or less.
 */
public interface Planning extends Surroundings {
  /** Returns whether the user gave a main input, for a transform that works with or without. */
  boolean hasInput();

  /**
   * Returns the main input: the hops in {@code from}, interleaved as their rows arrive. In a map of
   * named inputs it is the one called {@code main}.
   */
  Input input();

  /** Returns a named input, such as {@code lookup} in {@code from: {main: a, lookup: b}}. */
  Input input(String name);

  /**
   * Returns the hops of the main input separately, in the order of {@code from}. All have the same
   * fields, in the first one's order. Use this in place of {@link #input()}.
   */
  List<Input> hops();

  /** Returns the main output. It starts with the main input's fields, if there is a main input. */
  Output output();

  /** Declares an output that others read as {@code transform.name}. It starts like the main one. */
  Output output(String name);

  /** Returns the fields that the user named in {@code partition-by}, which may be none. */
  List<String> partitionBy();

  /**
   * Returns this pipeline's one object for a key, making it on first use. Through it, transforms
   * that use the same thing, such as a database, learn of each other before the run.
   */
  <T> T shared(Object key, Class<T> type, Supplier<? extends T> maker);

  /** Returns what this pipeline has in common with those that call it, and those that it calls. */
  RunScope runScope();

  /**
   * States all the fields of its main output, where its settings say so before it has looked at any
   * data. The transforms after a source can then be checked even if that data is not there yet, and
   * those after any transform can be translated.
   */
  void expect(List<Field> fields);

  /**
   * Returns the fields that the main output was given when this transform was first planned, if it
   * is now being planned again for a task in a cluster. A source then need not look at its data.
   */
  Optional<List<Field>> settledFields();

  /**
   * In an output, states that it only writes its main input somewhere and passes the rows on. Call
   * it before looking at the destination: a test of the pipeline ends the planning here, and so
   * needs no database or folder.
   */
  void willOnlyWrite();

  /**
   * Says that the transform is about to fetch data that it keeps for the run, as {@link #reads}
   * does with an address.
   *
   * @throws Absence in the check before a workflow, whose action would fetch it all again
   */
  default void fetching() {
    inspecting();
  }

  /** Returns whatever runs this pipeline. */
  Caller caller();

  /**
   * Returns what a location names: one file, the files that match a glob in name order, or standard
   * input. A file at an address is read in one version, or not at all. A glob leaves out the files
   * of any {@link FileOutput}.
   *
   * @throws Refusal if it names nothing that can be read
   */
  List<InputFile> reads(Location location, Http http);

  /** Like {@link #reads(Location, Http)}, with no headers and the usual timeout. */
  default List<InputFile> reads(Location location) {
    return reads(location, Http.DEFAULT);
  }

  /**
   * Like {@link #reads(Location, Http)}, for an input with the setting {@code incremental}. If that
   * is on, the engine leaves out the files that were loaded, and keeps the position. The plan must
   * be {@link Plan#of} or {@link Plan#inSplits}, and give the rows of all the files.
   */
  InputFiles reads(Location location, Http http, @Nullable IncrementalFiles incremental)
      throws IOException;

  /** Declares that the transform gives as rows those files of a place that no earlier run gave. */
  ListingFilter listsNew(Location place, IncrementalFiles incremental);

  /** Like {@link #reads}, but unpacks nothing: an archive is one file, as it is stored. */
  List<InputFile> readsPacked(Location location, Http http);

  /**
   * Declares that the transform finds files by itself as it runs.
   *
   * @param places the folders, globs and files that are known already
   */
  Listings lists(List<Location> places);

  /** Returns where the transform declares what no other run may change while this one goes on. */
  Locks locks();

  /**
   * Names a database that the transform uses, so that values which were kept for one are not used
   * with another.
   *
   * @param address with no password, or the absolute path of a file
   */
  void usesDatabase(String address);

  /**
   * In a source, declares that it takes only what is new since its last position. Call it once.
   *
   * @param source what is read, for people and with no secret, such as a table and its database, an
   *     address, or a glob. It must be the same in every run that goes on from one position, also
   *     after the project has moved: so leave out the bound, and give paths from {@link #folder}.
   *     Another text has another position.
   * @param cursor the field whose value the position has, or null if it has none, as with files
   */
  PositionKeeper keepsPosition(String source, @Nullable Field cursor);

  /**
   * In a source that has declared its position, returns what works that out from a field.
   *
   * @param fields those of the batches that will be filtered
   * @param primaryKey fields that are known to tell all rows apart, or none
   * @throws Refusal if the settings do not fit the fields
   */
  Cursor cursor(
      Incremental settings, List<Field> fields, List<String> primaryKey, PositionKeeper keeper);

  /** In an output, offers to commit the positions of the sources before it with its rows. */
  void offersPositionStore(PositionStore store);

  /** Declares a table, a query or a service that the transform reads. Files need no such call. */
  void readsFrom(DataName source);

  /**
   * Declares a table, statements or a service that the transform writes to. With a database, it
   * says what became of the rows through {@link Context#countRows}.
   */
  void writesTo(DataName target);

  /**
   * Declares a file, or standard output, that the transform will write with {@link Context#create}.
   *
   * @throws Refusal if it cannot be written, or another transform writes it too
   */
  OutputFile writes(Location location);

  /**
   * Declares a folder in which the transform will write files that it names as it runs.
   *
   * @throws Refusal if it cannot be written
   */
  OutputFolder writesIn(Location folder);
}
