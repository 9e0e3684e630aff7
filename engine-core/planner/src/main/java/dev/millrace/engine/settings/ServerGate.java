package dev.millrace.engine.settings;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Keeps an editor's check from the servers that the user has not allowed, and notes which. */
public final class ServerGate {
  private final Predicate<String> allowed;
  private final Secrets secrets;
  private final Set<String> awaited = new LinkedHashSet<>();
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
    return false;
  }

  /** Returns the servers that were asked for in vain. */
  public synchronized List<String> awaited() {
    return List.copyOf(awaited);
  }

  /** Lets the check look into files on servers, as that of a pipeline by itself does. */
  public void readFiles() {
    readsFiles = true;
  }

  public boolean readsFiles() {
    return readsFiles;
  }
}
