package dev.millrace.engine.settings;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Keeps an editor's check, or a conversion, from the servers that the user has not allowed, and
 * notes which.
 */
public final class ServerGate {
  private final Predicate<String> allowed;
  private final Secrets secrets;
  private final Set<String> awaited = new LinkedHashSet<>();
  private @Nullable String lastAwaited;
  private volatile boolean readsFiles;

  public ServerGate(Predicate<String> allowed, Secrets secrets) {
    this.allowed = allowed;
    this.secrets = secrets;
  }

  /** Returns whether a server may be reached. */
  public synchronized boolean admits(String server) {
    String shown = secrets.withoutNamed(server);
    if (allowed.test(shown)) {
      return true;
    }
    awaited.add(shown);
    lastAwaited = shown;
    return false;
  }

  /** Returns the servers that were asked for in vain. */
  public synchronized List<String> awaited() {
    return List.copyOf(awaited);
  }

  /** Returns the server that was last asked for in vain, if any was since the last such call. */
  public synchronized @Nullable String takeLastAwaited() {
    String last = lastAwaited;
    lastAwaited = null;
    return last;
  }

  /** Lets the check look into files on servers, as that of a pipeline by itself does. */
  public void readFiles() {
    readsFiles = true;
  }

  public boolean readsFiles() {
    return readsFiles;
  }
}
