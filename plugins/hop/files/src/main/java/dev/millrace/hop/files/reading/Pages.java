package dev.millrace.hop.files.reading;

import dev.millrace.api.Input;
import dev.millrace.api.data.Batch;
import dev.millrace.api.data.BatchBuilder;
import dev.millrace.api.data.Field;
import dev.millrace.api.file.FileProblem;
import dev.millrace.api.file.InputFile;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;
import dev.millrace.api.run.Opener;
import dev.millrace.api.run.Splits;
import dev.millrace.hop.files.reading.TextInput.Settings;
import dev.millrace.hop.input.FileDetail;
import dev.millrace.hop.input.FileSearch;
import dev.millrace.hop.input.FoundFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One step reads the lines, and the copies divide them. */
record Pages(Settings settings, Opener<Sources> sources, List<Field> fields)
    implements Splits<Pages.Page> {

  /**
   * Some rows of one file.
   *
   * @param passed the values with which each starts
   * @param facts those with which it ends
   * @param first the number of the first in its file
   */
  record Page(
      List<@Nullable Object> passed,
      List<@Nullable Object> facts,
      long first,
      List<String> lines) {}

  /**
   * One file.
   *
   * @param passed the values with which its rows start
   * @param passedBytes about how large those are
   */
  record Source(FoundFile file, List<@Nullable Object> passed, long passedBytes) {}

  /** Gives the files one after another, and then null. */
  interface Sources {
    @Nullable Source next(Context context);
  }

  static Sources listed(List<FoundFile> files) {
    Iterator<FoundFile> left = files.iterator();
    return context -> left.hasNext() ? new Source(left.next(), List.of(), 0) : null;
  }

  static Sources named(Input input, int column, boolean passes, FileSearch search) {
    return new Sources() {
      private @Nullable Batch batch;
      private int row;

      @Override
      public @Nullable Source next(Context context) {
        if (batch == null || ++row == batch.size()) {
          batch = context.next(input);
          row = 0;
        }
        if (batch == null) {
          return null;
        }
        String name = Objects.toString(batch.column(column).get(row), "");
        if (name.isEmpty()) {
          throw new Failure(
              "the field %s is empty, so it names no file"
                  .formatted(Failure.quote(input.fields().get(column).name())));
        }
        return new Source(
            search.named(name), passes ? batch.row(row) : List.of(), passes ? batch.bytes(row) : 0);
      }
    };
  }

  @Override
  public Splitter<Page> splitter(Context context) throws Exception {
    return new Turner(sources.open(context));
  }

  @Override
  public Reader<Page> reader(Context context) {
    Divider divider = new Divider(settings);
    List<FileDetail> facts = List.copyOf(settings.facts().values());
    return page -> {
      BatchBuilder rows = new BatchBuilder(fields);
      List<@Nullable Object> row = new ArrayList<>();
      for (String line : page.lines()) {
        row.clear();
        row.addAll(page.passed());
        divider.divide(line, row);
        for (int i = 0; i < facts.size(); i++) {
          row.add(
              facts.get(i) == FileDetail.ROW
                  ? (Object) (page.first() + rows.size())
                  : page.facts().get(i));
        }
        rows.add(row);
      }
      context.emit(rows.build());
    };
  }

  private final class Turner implements Splitter<Page>, Closeable {
    private final Sources files;
    private @Nullable Source source;
    private @Nullable RowLines lines;
    private List<@Nullable Object> facts = List.of();
    private long rows;
    private boolean ended;

    Turner(Sources files) {
      this.files = files;
    }

    @Override
    public @Nullable Page next(Context context) {
      while (!ended) {
        Source current = source != null ? source : files.next(context);
        source = current;
        ended = current == null;
        Page page = current == null ? null : tryPage(current, context);
        if (page != null) {
          return page;
        }
        context.checkCancelled();
      }
      return null;
    }

    private @Nullable Page tryPage(Source current, Context context) {
      try {
        return page(current, context);
      } catch (IOException e) {
        if (e instanceof FileProblem) {
          throw new Failure(String.valueOf(e.getMessage()), e);
        }
        String reason =
            e instanceof NoSuchFileException
                ? "there is no such file"
                : e.getMessage() == null ? "it is cut short" : FileProblem.reason(e);
        throw new Failure("cannot read " + current.file().name() + ": " + reason, e);
      }
    }

    /** Returns null, and closes the file, at its end. */
    private @Nullable Page page(Source current, Context context) throws IOException {
      if (lines == null) {
        InputFile whole = current.file().open();
        InputFile file = settings.compression() == Compression.NONE ? whole : whole.stored();
        lines = new RowLines(Lines.open(current.file().name(), file, settings), settings);
        rows = 0;
        facts = new ArrayList<>();
        for (FileDetail fact : settings.facts().values()) {
          facts.add(fact.of(current.file(), false));
        }
      }
      List<String> read = new ArrayList<>();
      long bytes = 0;
      String line;
      while (read.size() < context.batchRows()
          && bytes < context.batchBytes()
          && (line = lines.next(context)) != null) {
        read.add(line);
        bytes += line.length() + current.passedBytes() + (long) Long.BYTES * fields.size();
      }
      if (read.isEmpty()) {
        close();
        return null;
      }
      rows += read.size();
      return new Page(current.passed(), facts, rows - read.size() + 1, read);
    }

    @Override
    public void close() throws IOException {
      source = null;
      if (lines != null) {
        lines.close();
        lines = null;
      }
    }
  }
}
