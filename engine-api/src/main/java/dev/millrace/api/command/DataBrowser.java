package dev.millrace.api.command;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tells what a data file or a table holds. Answers are JSON, and an interrupt ends the work. */
public interface DataBrowser {
  /**
   * Some data, and how to read it. No text in it is a parameter.
   *
   * @param reader a pipeline, which need not exist, whose folder and project apply. Its text has no
   *     {@code transforms}, and may have connections and parameters.
   * @param location a path from that folder, unless there is a connection
   * @param part a sheet or a table
   * @param settings the input's, each with its value or the items of its list
   * @param formats how times are written, by column, where they could be read in two ways
   */
  record DataChoice(
      Subject reader,
      @Nullable String location,
      @Nullable String connection,
      @Nullable String part,
      Map<String, List<String>> settings,
      Map<String, String> formats) {}

  /**
   * Returns the {@code type} of its input, that input's {@code locationSetting} and {@code
   * partSetting}, and a file's {@code parts}; or else an {@code error}.
   */
  String describe(DataChoice data) throws IOException;

  /**
   * Reads all the data, and returns the {@code profile} that {@code profile --pipeline} prints,
   * {@code notes} on the columns that stay text, and any {@code lists} that may hold the real rows;
   * or else an {@code error}.
   */
  String profile(DataChoice data) throws IOException;
}
