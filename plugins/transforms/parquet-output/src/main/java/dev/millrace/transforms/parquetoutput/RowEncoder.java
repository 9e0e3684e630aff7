package dev.millrace.transforms.parquetoutput;

import dev.millrace.api.data.Batch;
import dev.millrace.api.run.Sink;
import dev.millrace.libraries.outputs.FileFormat;
import dev.millrace.libraries.parquet.writing.PhysicalColumn;
import dev.millrace.libraries.parquet.writing.StoredRows;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;

/**
 * One copy. Only the writer knows where pages end, so it hands each full page back to the copy
 * whose rows it was writing, which packs it before its next batch. The writer packs what is left.
 */
final class RowEncoder implements Sink.Encoder<StoredRows>, Executor {
  private final List<Integer> picked;
  private final List<PhysicalColumn> columns;
  private final FileFormat.Rejections rejections;
  private final Queue<Runnable> pages = new ConcurrentLinkedQueue<>();

  RowEncoder(List<Integer> picked, List<PhysicalColumn> columns, FileFormat.Rejections rejections) {
    this.picked = picked;
    this.columns = columns;
    this.rejections = rejections;
  }

  @Override
  public StoredRows encode(Batch batch) {
    for (Runnable page = pages.poll(); page != null; page = pages.poll()) {
      page.run();
    }
    return StoredRows.of(
        batch.withColumns(picked.stream().map(batch::column).toList()),
        columns,
        (written, row, cause) -> rejections.reject(batch, row, cause),
        this);
  }

  @Override
  public void execute(Runnable page) {
    pages.add(page);
  }
}
