package dev.millrace.engine.file;

import dev.millrace.api.call.Call;
import dev.millrace.api.call.RowSet;
import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.Type;
import dev.millrace.api.settings.Argument;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds the texts in a call that may be the paths of listed files. */
final class GivenPaths {
  private GivenPaths() {}

  static List<String> inArguments(Call call) {
    return call.arguments().values().stream()
        .filter(value -> !value.inherited())
        .map(Argument::text)
        .toList();
  }

  /** Gives those of each row, unless there are more than some. */
  static void inRows(@Nullable RowSet rows, long mostRows, Consumer<List<String>> taker) {
    try {
      if (rows != null && !hasMoreThan(mostRows, rows.read())) {
        RowSet.Reader reader = rows.read();
        for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
          for (int row = 0; row < batch.size(); row++) {
            taker.accept(textsOf(batch, row));
          }
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static RowSet without(RowSet rows, Predicate<List<String>> isLeftOut) {
    return RowSet.lent(rows::fields, () -> new Rest(rows.read(), isLeftOut), rows.isOptional());
  }

  private static final class Rest implements RowSet.Reader {
    private final RowSet.Reader all;
    private final Predicate<List<String>> isLeftOut;
    private @Nullable Batch batch;
    private int row;

    Rest(RowSet.Reader all, Predicate<List<String>> isLeftOut) {
      this.all = all;
      this.isLeftOut = isLeftOut;
    }

    @Override
    public @Nullable Batch next() throws IOException {
      while (true) {
        if (batch == null || row >= batch.size()) {
          batch = all.next();
          row = 0;
        }
        if (batch == null) {
          return null;
        }
        int first = row;
        while (row < batch.size() && !isLeftOut.test(textsOf(batch, row))) {
          row++;
        }
        int end = row++;
        if (end > first) {
          return batch.copyRange(first, end);
        }
      }
    }
  }

  private static boolean hasMoreThan(long most, RowSet.Reader rows) throws IOException {
    long count = 0;
    for (Batch batch = rows.next(); batch != null && count <= most; batch = rows.next()) {
      count += batch.size();
    }
    return count > most;
  }

  private static List<String> textsOf(Batch batch, int row) {
    List<String> texts = new ArrayList<>();
    for (Column column : batch.columns()) {
      if (column.type() == Type.TEXT && column.get(row) instanceof String text) {
        texts.add(text);
      }
    }
    return texts;
  }
}
