package dev.millrace.studio.server;

import static java.net.HttpURLConnection.HTTP_CONFLICT;

import com.fasterxml.jackson.annotation.JsonRawValue;
import dev.millrace.api.command.Installation;
import dev.millrace.api.command.Running;
import dev.millrace.api.command.Subject;
import org.jspecify.annotations.Nullable;

/** The studio's one run at a time, since each takes half of the heap for its rows. */
final class Runs implements AutoCloseable {
  /** How a run stands. */
  record State(
      long id,
      String path,
      @JsonRawValue String metrics,
      String output,
      String log,
      @Nullable String environment) {}

  private final Installation millrace;
  private @Nullable Running running;
  private String path = "";
  private long id;

  Runs(Installation millrace) {
    this.millrace = millrace;
  }

  synchronized @Nullable State start(String shownAs, Subject subject) {
    if (running != null && !running.hasEnded()) {
      throw new Rejection(HTTP_CONFLICT, path + " is still running; stop it first.");
    }
    running = millrace.start(subject);
    path = shownAs;
    id++;
    return latest();
  }

  synchronized @Nullable State latest() {
    return running == null
        ? null
        : new State(
            id,
            path,
            running.metrics(),
            running.output(),
            running.log(),
            running.environment().orElse(null));
  }

  /** Returns nothing if the latest run is one that the page has seen to its end. */
  synchronized @Nullable State latestAfter(@Nullable Long ended) {
    return ended != null && ended == id ? null : latest();
  }

  synchronized @Nullable State stop() {
    if (running != null) {
      running.cancel();
    }
    return latest();
  }

  @Override
  public synchronized void close() {
    if (running != null) {
      running.close();
    }
  }
}
