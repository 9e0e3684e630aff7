package dev.millrace.engine.position;

import static java.util.Objects.requireNonNullElseGet;

import dev.millrace.api.Refusal;
import dev.millrace.api.incremental.Position;
import dev.millrace.api.incremental.PositionStore;
import dev.millrace.api.run.Failure;
import dev.millrace.engine.definition.Environment;
import dev.millrace.engine.definition.PipelineDefinition;
import dev.millrace.engine.position.PositionHeader.Line;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds positions for the sources that plan by them. Where the rows go is not known by then, so
 * each is only a likely one, and the whole plan is checked against the real ones.
 */
final class PositionForecast {
  private final PipelineDefinition pipeline;
  private final Environment environment;

  /** By transform, those that an earlier planning has found to be the real ones. */
  private final Map<String, Optional<StoredPosition>> known = new HashMap<>();

  private final Map<KeptPosition, Optional<StoredPosition>> given = new HashMap<>();

  PositionForecast(PipelineDefinition pipeline, Environment environment) {
    this.pipeline = pipeline;
    this.environment = environment;
  }

  void learnFrom(PositionForecast earlier) {
    known.putAll(earlier.known);
  }

  @Nullable Position of(
      KeptPosition position, List<? extends Supplier<List<PositionStore>>> hosts) {
    try {
      Optional<StoredPosition> stored =
          requireNonNullElseGet(
              known.get(position.transform()), () -> likely(position.declared, hosts));
      given.put(position, stored);
      return stored.isEmpty() ? null : stored.get().read();
    } catch (Failure | Refusal metAgainByTheRun) {
      given.put(position, Optional.empty());
      return null;
    }
  }

  private Optional<StoredPosition> likely(
      Positions.Declared source, List<? extends Supplier<List<PositionStore>>> hosts) {
    List<PositionStore> stores = hosts.stream().flatMap(host -> host.get().stream()).toList();
    PositionIdentity identity =
        new PositionIdentity(source, new DecidingSettings(), List.of(), pipeline, environment);
    // The parameters of filters are part of an id too, and are not known yet.
    for (String prefix :
        List.of(identity.prefix(), identity.id.substring(0, PositionIdentity.PART))) {
      for (List<PositionStore> targets : List.of(stores, List.<PositionStore>of())) {
        Optional<StoredPosition> newest =
            new PositionSearch(
                    identity, targets, new OutputFiles(), PositionFolder.of(pipeline), Set.of())
                .all(prefix).stream()
                    .filter(each -> !each.isCopy() && fits(each, identity.header, targets))
                    .max(Comparator.comparing(StoredPosition::kept));
        if (newest.isPresent()) {
          return newest;
        }
      }
    }
    return Optional.empty();
  }

  private static boolean fits(
      StoredPosition other, PositionHeader own, List<PositionStore> targets) {
    List<String> tables = other.header().all(Line.TABLE);
    return other.header().agrees(own, Line.DIGEST)
        && (targets.isEmpty()
            ? other.header().agrees(own, Line.ENVIRONMENT)
            : targets.stream()
                .anyMatch(
                    each -> tables.contains(each.table()) && !PositionSearch.isLost(each, other)));
  }

  /** Once the positions are wired, looks at them again, and returns whether one is another. */
  boolean wasWrong() {
    boolean wrong = false;
    for (Map.Entry<KeptPosition, Optional<StoredPosition>> each : given.entrySet()) {
      Optional<StoredPosition> real = Optional.ofNullable(each.getKey().search().find().from());
      // One that is known and could not be read is left for the run to report.
      Optional<StoredPosition> planned =
          known.getOrDefault(each.getKey().transform(), each.getValue());
      wrong |= !revision(real).equals(revision(planned));
      known.put(each.getKey().transform(), real);
    }
    return wrong;
  }

  private static String revision(Optional<StoredPosition> position) {
    return position
        .filter(each -> each.header().has(Line.SUMMARY))
        .map(each -> each.header().get(Line.REVISION))
        .orElse("");
  }
}
