package dev.millrace.actions.files;

import dev.millrace.api.file.StagedOutput;
import dev.millrace.api.file.Storage;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;

/** Files that appear together. Closing it takes back any that have not been published. */
final class StagedFiles implements AutoCloseable {
  private final Storage storage;
  private final Deque<StagedOutput> waiting = new ArrayDeque<>();

  StagedFiles(Storage storage) {
    this.storage = storage;
  }

  void write(String address, Content content) throws IOException, InterruptedException {
    write(address, content, false);
  }

  void write(String address, Content content, boolean append)
      throws IOException, InterruptedException {
    StagedOutput file = storage.stage(address, append);
    waiting.add(file);
    content.copyTo(file);
    file.close();
  }

  void publish() throws IOException, InterruptedException {
    for (StagedOutput file : waiting) {
      Tree.checkNotInterrupted();
      file.prepare();
    }
    while (!waiting.isEmpty()) {
      waiting.getFirst().commit();
      waiting.removeFirst().close();
    }
  }

  /** The last goes first, so that the folders which an earlier one has made are empty by then. */
  @Override
  public void close() throws IOException {
    IOException failure = null;
    while (!waiting.isEmpty()) {
      try (StagedOutput file = waiting.removeLast()) {
        file.abort();
      } catch (IOException e) {
        failure = e;
      }
    }
    if (failure != null) {
      throw failure;
    }
  }
}
