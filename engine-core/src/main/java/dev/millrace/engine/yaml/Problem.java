package dev.millrace.engine.yaml;

/** One reason why a pipeline is refused. */
public record Problem(Place place, String message) {
  @Override
  public String toString() {
    return place + ": " + message;
  }
}
