package dev.millrace.engine.file;

import dev.millrace.api.Surroundings;
import dev.millrace.api.file.Listings.Found;
import dev.millrace.api.file.Location;
import dev.millrace.api.file.Storage;
import dev.millrace.api.file.Storage.Entry;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** Hears of the files that one planning of a pipeline takes as input. */
public interface PipelineInputs {
  /** For a planning whose inputs do not matter. */
  PipelineInputs IGNORED = new PipelineInputs() {};

  /** Hears of an input before any look at it, which a check may never take. */
  default void declare(Location input, Surroundings plugins) {}

  /** Hears of the files that will be read. */
  default void read(Found found) {}

  /** Like {@link #read}, at an address. */
  default void readAt(Location place, Storage storage, List<Entry> files) throws IOException {}

  /** Hears of the files that will be given as rows. */
  default void listed(Found found) {}

  /** Like {@link #listed}, at an address. */
  default void listedAt(Location place, Storage storage, List<Entry> files) throws IOException {}

  /** Hears that a file of which it has heard is left out after all, though it was never loaded. */
  default void passedOver(Storage storage, String address) throws IOException {}

  /** Hears that the pipeline loads nothing itself, and hands rows to a workflow. */
  default void leavesFilesTo(HandedFiles.Listing workflow) {}

  /** Returns what follows the new files that it lists, if a workflow is to load them. */
  default Optional<HandedFiles.Listing> workflow() {
    return Optional.empty();
  }

  /** Hears of the pipeline's outputs, by their real paths or addresses, once it has ended. */
  default void wrote(Collection<String> files) {}
}
