package dev.millrace.engine.metrics;

import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * The state of a run at one moment.
 *
 * @param id that of the run
 * @param transforms each after those that it reads
 * @param datasets what it read and what it published, once it has ended
 * @param kept the values of its state file, once it has ended
 * @param rejects for each transform that has rejected a row, once it has ended
 */
public record Report(
    String id,
    Status status,
    double seconds,
    List<TransformMetrics> transforms,
    Optional<Bottleneck> bottleneck,
    Optional<RunFailure> failure,
    List<Dataset> datasets,
    List<KeptValue> kept,
    List<Rejects> rejects)
    implements Result {

  /** How a run stands. Only a run that succeeded has published its outputs. */
  public enum Status {
    RUNNING,
    SUCCEEDED,
    FAILED,
    CANCELLED
  }

  /** Makes a report that tells nothing of the data. */
  public Report(
      String id,
      Status status,
      double seconds,
      List<TransformMetrics> transforms,
      Optional<Bottleneck> bottleneck,
      Optional<RunFailure> failure) {
    this(id, status, seconds, transforms, bottleneck, failure, List.of(), List.of(), List.of());
  }

  /** Makes the only report of a run. */
  public Report(
      Status status,
      double seconds,
      List<TransformMetrics> transforms,
      Optional<Bottleneck> bottleneck,
      Optional<RunFailure> failure) {
    this(newId(), status, seconds, transforms, bottleneck, failure);
  }

  /** Returns an id for a run. Ids sort by the millisecond in which they were made. */
  public static String newId() {
    HexFormat hex = HexFormat.of();
    return hex.toHexDigits(System.currentTimeMillis(), 12)
        + hex.toHexDigits(ThreadLocalRandom.current().nextLong(), 12);
  }

  /** Returns the report of a pipeline that never started. */
  public static Report unstarted(Status status, @Nullable String refusal) {
    return new Report(
        status, 0, List.of(), Optional.empty(), Optional.ofNullable(refusal).map(RunFailure::new));
  }

  /** Returns the metrics of the transform with a name. */
  public TransformMetrics transform(String name) {
    return transforms.stream()
        .filter(transform -> transform.name().equals(name))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("there is no transform called " + name));
  }

  /** Returns it as that of a run with another id. */
  public Report withId(String run) {
    return new Report(
        run, status, seconds, transforms, bottleneck, failure, datasets, kept, rejects);
  }

  /** Returns it with what the run has done to data. */
  public Report withData(List<Dataset> used, List<KeptValue> values, List<Rejects> rejected) {
    return new Report(id, status, seconds, transforms, bottleneck, failure, used, values, rejected);
  }

  public boolean isBottleneck(TransformMetrics transform) {
    return bottleneck.isPresent() && bottleneck.get().transform().equals(transform.name());
  }
}
