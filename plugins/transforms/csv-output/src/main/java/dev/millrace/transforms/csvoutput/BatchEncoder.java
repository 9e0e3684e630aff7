package dev.millrace.transforms.csvoutput;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.data.Batch;
import dev.millrace.api.data.BytesColumn;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.Type;
import dev.millrace.api.run.Failure;
import dev.millrace.api.run.Sink;
import dev.millrace.libraries.outputs.FileFormat;
import dev.millrace.libraries.outputs.Words;
import dev.millrace.transforms.csvoutput.CsvOutput.Settings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One copy's work: prints batches, less the rows that the file's encoding cannot hold. */
final class BatchEncoder implements Sink.Encoder<Chunk> {
  private static final int MOST_KEPT = 8 << 20;

  private final List<FileColumn> columns;
  private final List<@Nullable Formatter> formatters = new ArrayList<>();
  private final List<Separator> separators = new ArrayList<>();
  private final Separator separator;
  private final long lineEnd;
  private final int lineEndLength;
  private final Repertoire repertoire;
  private final FileFormat.Rejections rejections;
  private byte[] scratch = new byte[0];

  BatchEncoder(List<FileColumn> columns, Settings settings, FileFormat.Rejections rejections) {
    this.columns = columns;
    this.rejections = rejections;
    for (FileColumn column : columns) {
      formatters.add(column.formatter());
      separators.add(
          new Separator(settings.separator(), settings.quote().charAt(0), column.quoting()));
    }
    separator = separators.get(0);
    lineEnd = Words.get(Arrays.copyOf(settings.lineEnd().text.getBytes(UTF_8), Long.BYTES), 0);
    lineEndLength = settings.lineEnd().text.length();
    repertoire = new Repertoire(settings.encoding());
  }

  @Override
  public Chunk encode(Batch rows) {
    Batch all = formatted(rows);
    Batch batch = repertoire.encoding().equals(UTF_8) ? all : withoutUnwritable(all, rows);
    Printer[] printers = new Printer[columns.size()];
    long most = Long.BYTES + (long) lineEndLength * batch.size();
    for (int column = 0; column < printers.length; column++) {
      printers[column] = Printer.of(batch.column(column), separators.get(column));
      most += printers[column].mostBytes() + (long) separator.length() * batch.size();
    }
    byte[] out = room(Math.toIntExact(most));
    int length = printRows(printers, batch.size(), out);
    return new Chunk(Arrays.copyOf(out, length), endsInSeparators(batch));
  }

  private Batch formatted(Batch rows) {
    List<Column> formatted = new ArrayList<>(columns.size());
    for (int column = 0; column < columns.size(); column++) {
      Column values = rows.column(columns.get(column).index());
      Formatter formatter = formatters.get(column);
      formatted.add(formatter == null ? values : formatter.apply(values));
    }
    return Batch.of(rows.size(), formatted);
  }

  private byte[] room(int size) {
    if (size > MOST_KEPT) {
      return new byte[size];
    }
    if (size > scratch.length) {
      scratch = new byte[size + size / 4];
    }
    return scratch;
  }

  private int printRows(Printer[] printers, int rows, byte[] out) {
    int at = 0;
    for (int row = 0; row < rows; row++) {
      at = printRow(printers, row, out, at);
    }
    return at;
  }

  private int printRow(Printer[] printers, int row, byte[] out, int offset) {
    long word = separator.word();
    int length = separator.length();
    int at = offset;
    for (Printer printer : printers) {
      if (!printer.column.isNull(row)) {
        at = printer.print(row, out, at);
      }
      at = Words.put(word, length, out, at);
    }
    return Words.put(lineEnd, lineEndLength, out, at - length);
  }

  private static boolean endsInSeparators(Batch batch) {
    boolean bare = batch.size() > 0 && batch.columns().size() > 1;
    for (Column column : batch.columns()) {
      bare = bare && column.isNull(batch.size() - 1);
    }
    return bare;
  }

  private Batch withoutUnwritable(Batch batch, Batch original) {
    List<Integer> suspects = new ArrayList<>();
    for (int column = 0; column < columns.size(); column++) {
      if (batch.column(column).type() == Type.TEXT
          && !repertoire.holds((BytesColumn) batch.column(column))) {
        suspects.add(column);
      }
    }
    if (suspects.isEmpty()) {
      return batch;
    }
    int[] good = new int[batch.size()];
    int count = 0;
    for (int row = 0; row < batch.size(); row++) {
      String fault = fault(batch, row, suspects);
      if (fault == null) {
        good[count++] = row;
      } else {
        rejections.reject(original, row, fault);
      }
    }
    return batch.take(good, count);
  }

  private @Nullable String fault(Batch batch, int row, List<Integer> suspects) {
    for (int column : suspects) {
      if (batch.column(column).get(row) instanceof String text && !repertoire.holds(text)) {
        return "field %s: %s has a character that %s cannot hold; choose another `encoding`"
            .formatted(
                Failure.quote(columns.get(column).field().name()),
                Failure.quote(text),
                repertoire.encoding());
      }
    }
    return null;
  }
}
