package dev.millrace.libraries.aggregates;

import dev.millrace.api.file.SpillFile;
import dev.millrace.api.run.Context;
import dev.millrace.libraries.tables.Pass;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Longs with their groups, to be read many times and in any order. What does not fit is on disk.
 */
final class GroupedValues implements AutoCloseable {
  /** Takes one value. */
  @FunctionalInterface
  interface Visitor {
    void visit(int group, long value);
  }

  private static final int ENTRY = Integer.BYTES + Long.BYTES;

  private final Context context;
  private final int pageBytes;
  private final List<ByteBuffer> full = new ArrayList<>();
  private ByteBuffer open;
  private @Nullable SpillFile file;

  GroupedValues(Pass pass) {
    context = pass.context();
    pageBytes = ENTRY * Math.max(1, Math.min(4096, context.batchBytes() / ENTRY));
    open = ByteBuffer.allocate(pageBytes);
  }

  void add(int group, long value) throws IOException {
    if (!open.hasRemaining()) {
      turnPage();
    }
    open.putInt(group).putLong(value);
  }

  private void turnPage() throws IOException {
    if (context.memory().tryReserve(pageBytes)) {
      full.add(open);
      open = ByteBuffer.allocate(pageBytes);
      return;
    }
    if (file == null) {
      file = context.spillFile();
    }
    file.append(open.array(), open.arrayOffset(), pageBytes);
    context.count(Pass.ROWS_SPILLED, pageBytes / ENTRY);
    open.clear();
  }

  void forEach(Visitor visitor) throws IOException {
    visit(open, open.position(), visitor);
    full.forEach(page -> visit(page, pageBytes, visitor));
    byte[] page = new byte[pageBytes];
    for (long at = 0; file != null && at < file.size(); at += pageBytes) {
      file.read(at, page, 0, pageBytes);
      visit(ByteBuffer.wrap(page), pageBytes, visitor);
    }
  }

  private void visit(ByteBuffer page, int end, Visitor visitor) {
    context.checkCancelled();
    for (int at = 0; at < end; at += ENTRY) {
      visitor.visit(page.getInt(at), page.getLong(at + Integer.BYTES));
    }
  }

  @Override
  public void close() {
    context.memory().release((long) pageBytes * full.size());
    full.clear();
    try {
      if (file != null) {
        file.close();
        file = null;
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
