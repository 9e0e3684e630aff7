package dev.millrace.engine.definition;

import java.util.Map;
import java.util.Set;

/**
 * A pipeline as its file states it.
 *
 * @param names every transform's name, in the file's order
 * @param transforms those whose keys could be read, in the same order
 */
public record PipelineDefinition(
    Set<String> names, Map<String, TransformDefinition> transforms, Connections connections) {}
