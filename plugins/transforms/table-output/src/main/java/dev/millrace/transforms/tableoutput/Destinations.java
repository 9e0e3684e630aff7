package dev.millrace.transforms.tableoutput;

import dev.millrace.api.data.Batch;

/** Says which table each row goes to. */
@FunctionalInterface
interface Destinations {
  /** Where a row goes, or why it cannot. */
  sealed interface Answer {}

  /** A table, and the fastest way to send it many rows. */
  record Destination(Mapping mapping, Loader loader) implements Answer {}

  record Nowhere(String cause) implements Answer {}

  Answer of(Batch batch, int row) throws Exception;
}
