package dev.millrace.api.profile;

import dev.millrace.api.Planning;
import dev.millrace.api.data.Field;
import dev.millrace.api.file.Location;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.pf4j.ExtensionPoint;

/**
 * Says which data an input reads, so that {@code profile} and {@code preview} take it without a
 * pipeline. It is registered with {@link dev.millrace.api.ExtensionOf}, under the input's type. A
 * file's name is asked about first, and its content only if no format claims the name.
 */
public interface InputFormat extends ExtensionPoint {
  /**
   * Returns whether a path or an address names such data.
   *
   * @param name in lower case, without the ending of a compression or a web address's query
   */
  boolean claims(String name);

  /**
   * Returns whether content is of this format.
   *
   * @param start its first bytes, unpacked, with one character for each byte
   */
  default boolean recognises(String start) {
    return false;
  }

  /** Returns whether it is tried on content that no format recognises. */
  default boolean isFallback() {
    return false;
  }

  /** Returns the setting that takes the path or the address. */
  default String locationSetting() {
    return "file";
  }

  /** Returns the setting that picks a part of the data, such as a sheet or a table. */
  default Optional<String> partSetting() {
    return Optional.empty();
  }

  /**
   * Returns the values that {@link #partSetting} can have for a local file, if they are quickly
   * found.
   */
  default List<String> parts(Location file, Planning planning) throws IOException {
    return List.of();
  }

  /** Returns whether the setting {@code connection} can stand in place of the location. */
  default boolean takesConnection() {
    return false;
  }

  /**
   * Returns whether the input reads values from text as the bundled ones do: it has {@code origin},
   * a {@code format} for each field, and the settings of the formats library's {@code
   * ValueSettings}.
   */
  default boolean parsesText() {
    return false;
  }

  /**
   * Returns the entry, among the fields that a pipeline lists, that gives a field which the input
   * has found.
   *
   * @param mayBeAbsent whether some file may lack the field
   */
  default Map<String, Object> declare(Field field, boolean mayBeAbsent) {
    return Map.of("type", field.type().toString());
  }

  /** Returns whether a name has one of some endings, which are given without their dots. */
  static boolean endsIn(String name, String... endings) {
    return Stream.of(endings).anyMatch(ending -> name.endsWith("." + ending));
  }
}
