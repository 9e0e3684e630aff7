package dev.millrace.engine.position;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.incremental.PositionStore;
import dev.millrace.engine.definition.PipelineDefinition;
import dev.millrace.engine.plan.PlannedTransform;
import dev.millrace.engine.settings.Parameters;
import dev.millrace.engine.yaml.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What planning has learned of each transform of a pipeline and its parts, by its name. */
final class TransformNotes {
  final Map<String, List<PositionStore>> stores = new HashMap<>();
  final Map<String, RowNotes> rows = new HashMap<>();
  private final Map<String, Node> written = new HashMap<>();
  private final Map<String, Class<?>> types = new HashMap<>();
  private final Map<String, Parameters> parameters = new HashMap<>();
  private final Map<String, @Nullable PipelineDefinition> files = new HashMap<>();

  void add(
      String transform,
      Node with,
      Class<?> type,
      Parameters values,
      @Nullable PipelineDefinition file) {
    written.put(transform, with);
    types.put(transform, type);
    parameters.put(transform, values);
    files.put(transform, file);
  }

  /** Returns nothing for one that the engine has made. */
  Optional<WrittenSettings> settingsOf(String transform) {
    return Optional.ofNullable(written.get(transform))
        .map(with -> CanonicalSettings.of(with, requireNonNull(types.get(transform))))
        .map(with -> new WrittenSettings(with, requireNonNull(parameters.get(transform))));
  }

  /** Returns the named connections that it has used, wherever they are written. */
  List<WrittenSettings> connectionsOf(PlannedTransform transform) {
    List<WrittenSettings> all = new ArrayList<>();
    PipelineDefinition file = files.get(transform.name());
    if (file != null && transform.basis() != null) {
      for (String used : transform.basis().connections().keySet()) {
        file.connections()
            .visit(
                used.replaceFirst(" as \\S+$", ""),
                (with, view) -> all.add(new WrittenSettings(with, view)));
      }
    }
    return all;
  }
}
