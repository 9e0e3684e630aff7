package dev.millrace.api.foreign;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A foreign file as a Millrace file. Its relative paths start at the working directory.
 *
 * @param parameters with their values as plain text, or null for one that must be given
 * @param content its other keys, as YAML would give them: maps, lists, text, numbers, booleans and
 *     null
 * @param lines for each transform or action, the line of the original at which to report it
 * @param notices what the user should be told, though it is no mistake
 */
public record Translation(
    Map<String, @Nullable String> parameters,
    Map<String, Object> content,
    Map<String, Integer> lines,
    List<String> notices) {}
