package dev.millrace.storage.sftp;

import java.util.List;
import org.pf4j.Plugin;

/** Ends the sessions when an engine closes, while their threads can still load classes. */
public final class SftpPlugin extends Plugin {
  private static final long PATIENCE_MILLIS = 1000;

  /** Called by the engine. */
  public SftpPlugin() {}

  @Override
  public void stop() {
    Server.disconnectAll();
    try {
      for (Thread thread : sessionThreads()) {
        thread.join(PATIENCE_MILLIS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** sshj starts its threads from a session's, so they have its class loader. */
  static List<Thread> sessionThreads() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().matches("(?s)(sftp |sshj-).*"))
        .filter(thread -> Session.class.getClassLoader().equals(thread.getContextClassLoader()))
        .toList();
  }
}
