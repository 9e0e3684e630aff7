package dev.millrace.api.foreign;

import dev.millrace.api.data.Field;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What the plan of one transform declares. Outputs go by name, and the main one's is empty.
 *
 * @param outputs the fields of each output
 * @param passed for each output, its fields that have the very values of an input's field of the
 *     same name
 * @param ignored the fields of its inputs that it is known not to look at
 */
public record ProbedTransform(
    Map<String, List<Field>> outputs, Map<String, Set<String>> passed, Set<String> ignored) {}
