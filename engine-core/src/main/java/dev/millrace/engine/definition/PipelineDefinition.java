package dev.millrace.engine.definition;

import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A pipeline as its file states it.
 *
 * @param names every transform's name, in the file's order
 * @param transforms those whose keys could be read, in the same order
 * @param state null if it has none, or its path is not known yet
 */
public record PipelineDefinition(
    Document document,
    Set<String> names,
    Map<String, TransformDefinition> transforms,
    Connections connections,
    @Nullable StateFile state) {}
