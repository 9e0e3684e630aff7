package dev.millrace.hop.input;

import dev.millrace.api.Input;
import dev.millrace.api.data.Batch;
import dev.millrace.api.data.BatchBuilder;
import dev.millrace.api.data.Field;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One run of a reader. It goes through the files, and gives rows with details up to the limit. */
public final class FileRows {
  record Setup(
      FileSource source,
      @Nullable Input input,
      int column,
      List<Field> fields,
      FileSearch search,
      boolean withPassword,
      RowVariables variables) {}

  /** What to do for one input row. It rejects the row by giving a cause, or by a Failure. */
  public interface RowWork {
    void run(List<@Nullable Object> row, Consumer<String> reject) throws IOException;
  }

  /** The same for one file, to which a row has led. */
  public interface FileWork {
    void run(FoundFile file, List<@Nullable Object> row, Consumer<String> reject)
        throws IOException;
  }

  private final Setup setup;
  private final Context context;
  private final List<FileDetail> details;
  private final BatchBuilder batch;
  private final Map<FileDetail, @Nullable Object> values = new HashMap<>();
  private long count;

  FileRows(Setup setup, Context context) {
    this.setup = setup;
    this.context = context;
    details = List.copyOf(setup.source.details().values());
    batch = new BatchBuilder(setup.fields);
  }

  /** Returns what finds its files. */
  public FileSearch search() {
    return setup.search;
  }

  /** Returns the variables for the text of a row. */
  public RowVariables variables() {
    return setup.variables;
  }

  /** Returns the text of the setting {@code field} in an input row. */
  public String textOf(List<@Nullable Object> row) {
    return Objects.toString(row.get(setup.column), "");
  }

  /** Returns whether the limit is reached. */
  public boolean isFull() {
    return setup.source.limit() > 0 && count >= setup.source.limit();
  }

  /** Works through the input, or once with a row of no fields if there is none. */
  public void forEachRow(RowWork work) throws IOException {
    if (setup.input == null) {
      work.run(List.of(), this::reject);
      return;
    }
    for (Batch rows; !isFull() && (rows = context.next(setup.input)) != null; ) {
      for (int row = 0; row < rows.size() && !isFull(); row++) {
        List<String> causes = new ArrayList<>();
        try {
          work.run(rows.row(row), causes::add);
        } catch (Failure failure) {
          causes.add(String.valueOf(failure.getMessage()));
        }
        // A row fails once, however many of the rows that it leads to are bad.
        if (!causes.isEmpty()) {
          flush();
          context.reject(rows, row, causes.get(0));
        }
      }
      flush();
    }
  }

  /**
   * Works through the files that the rows name, which may be missing, or else those of the list.
   *
   * @param check looks first at what the list names, and may fail or reject
   */
  public void forEachFile(BiConsumer<FileSearch.Matches, Consumer<String>> check, FileWork work)
      throws IOException {
    forEachRow(
        (row, reject) -> {
          List<FoundFile> files;
          if (setup.column >= 0) {
            files = List.of(search().named(variables().resolve(textOf(row))));
          } else {
            FileSearch.Matches matches = search().find(setup.source.files(), FileEntry.Kind.FILES);
            check.accept(matches, reject);
            files = matches.files();
          }
          for (int i = 0; i < files.size() && !isFull(); i++) {
            from(files.get(i));
            work.run(files.get(i), row, reject);
          }
        });
  }

  /** Sets the file from which the next rows come. */
  public void from(FoundFile file) {
    context.checkCancelled();
    details.forEach(detail -> values.put(detail, detail.of(file, setup.withPassword)));
  }

  /** Sets a detail that only the reader knows. */
  public void set(FileDetail detail, Object value) {
    values.put(detail, value);
  }

  /** Gives a row, of the fields that are passed on and then the reader's own. */
  public void add(List<@Nullable Object> passed, List<@Nullable Object> own) {
    values.put(FileDetail.ROW_NUMBER, ++count);
    List<@Nullable Object> whole = new ArrayList<>(passed);
    whole.addAll(own);
    details.forEach(detail -> whole.add(values.get(detail)));
    batch.add(whole);
    if (count == setup.source.limit()) {
      search().stoppedEarly();
    }
    if (batch.size() >= context.batchRows() || batch.bytes() >= context.batchBytes()) {
      flush();
    }
  }

  void flush() {
    if (batch.size() > 0) {
      context.emit(batch.build());
    }
  }

  private void reject(String cause) {
    flush();
    if (!context.toleratesErrors()) {
      throw new Failure(cause);
    }
    context.reject("", 1, "", cause);
  }
}
