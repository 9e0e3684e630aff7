package dev.millrace.api.foreign;

import dev.millrace.api.data.Field;
import dev.millrace.api.settings.Argument;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The terms of one translation. */
public interface Translating {
  /** Returns the values that the file is given. */
  Map<String, Argument> arguments();

  /**
   * Returns whether the result will be saved or shown. It must then hold no password, and must be
   * right, or fail, if it is run with other arguments.
   */
  boolean isKept();

  /**
   * If another file is being saved as YAML too, returns what replaces its ending, such as {@code
   * .yaml}.
   */
  Optional<String> newEnding(Path other);

  /**
   * In a check that tells the user what a file needs, returns that file; any other is one that it
   * runs. What the project lacks then counts, even if it would fail only one step of a run.
   */
  default Optional<Path> reportedFile() {
    return Optional.empty();
  }

  /** See {@link dev.millrace.api.Surroundings#extension}. */
  <T> Optional<T> extension(Class<T> point, String name);

  /**
   * Plans one transform.
   *
   * @param with its settings, as in {@link Translation#content}
   * @param inputs the fields of each of its inputs, by name
   * @param parameters the values for the parameters in its settings
   * @throws dev.millrace.api.Absence if the result will be {@linkplain #isKept kept}, and only data
   *     that is not at hand could tell the fields
   * @throws dev.millrace.api.Refusal if it cannot be planned
   */
  ProbedTransform probe(
      String type,
      Map<String, ?> with,
      Map<String, List<Field>> inputs,
      Map<String, String> parameters);

  /** Returns the {@linkplain ProbedTransform#outputs outputs} that {@link #probe} finds. */
  default Map<String, List<Field>> outputsOf(
      String type,
      Map<String, ?> with,
      Map<String, List<Field>> inputs,
      Map<String, String> parameters) {
    return probe(type, with, inputs, parameters).outputs();
  }
}
