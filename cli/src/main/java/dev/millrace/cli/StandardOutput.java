package dev.millrace.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * Standard output for pipelines. An interrupt ends the wait for a reader that has stalled, but
 * leaves the stream open for the next pipeline, as a channel would not.
 */
final class StandardOutput extends OutputStream {
  private static final OutputStream REAL = new FileOutputStream(FileDescriptor.out);
  private static final ExecutorService WRITER =
      Executors.newSingleThreadExecutor(
          task -> {
            Thread thread = new Thread(task, "millrace standard output");
            thread.setDaemon(true);
            return thread;
          });

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value});
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    Future<?> written =
        WRITER.submit(
            () -> {
              REAL.write(bytes, offset, length);
              return null;
            });
    try {
      written.get();
    } catch (InterruptedException e) {
      written.cancel(false);
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
    }
  }
}
