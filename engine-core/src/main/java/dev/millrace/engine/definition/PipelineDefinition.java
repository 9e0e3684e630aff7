package dev.millrace.engine.definition;

import dev.millrace.engine.settings.Binder;
import java.nio.file.Path;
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
    @Nullable StateFile state) {

  /** Returns one with no file, for transforms whose settings are bound already. */
  public static PipelineDefinition blank(Path folder, Binder binder) {
    return new PipelineDefinition(
        Document.blank(folder),
        Set.of(),
        Map.of(),
        new Connections(null, folder, binder, binder.problems()),
        null);
  }
}
