package dev.millrace.transforms.csvoutput;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.data.Batch;
import dev.millrace.api.data.BytesColumn;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.Field;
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

  private final List<Field> fields;
  private final Separator separator;
  private final Repertoire repertoire;
  private final FileFormat.Rejections rejections;
  private byte[] scratch = new byte[0];

  BatchEncoder(List<Field> fields, Settings settings, FileFormat.Rejections rejections) {
    this.fields = fields;
    this.rejections = rejections;
    separator = new Separator(settings.separator());
    repertoire = new Repertoire(settings.encoding());
  }

  @Override
  public Chunk encode(Batch all) {
    Batch batch = repertoire.encoding().equals(UTF_8) ? all : withoutUnwritable(all);
    Printer[] printers = new Printer[fields.size()];
    long most = Long.BYTES;
    for (int field = 0; field < printers.length; field++) {
      printers[field] = Printer.of(batch.column(field), separator);
      most += printers[field].mostBytes() + (long) separator.length() * batch.size();
    }
    byte[] out = room(Math.toIntExact(most));
    int length = printRows(printers, batch.size(), out);
    return new Chunk(Arrays.copyOf(out, length), endsInSeparators(batch));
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
    out[at - length] = '\n';
    return at - length + 1;
  }

  private static boolean endsInSeparators(Batch batch) {
    boolean bare = batch.size() > 0 && batch.columns().size() > 1;
    for (Column column : batch.columns()) {
      bare = bare && column.isNull(batch.size() - 1);
    }
    return bare;
  }

  private Batch withoutUnwritable(Batch batch) {
    List<Integer> suspects = new ArrayList<>();
    for (int field = 0; field < fields.size(); field++) {
      if (fields.get(field).type() == Type.TEXT
          && !repertoire.holds((BytesColumn) batch.column(field))) {
        suspects.add(field);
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
        rejections.reject(batch, row, fault);
      }
    }
    return batch.take(good, count);
  }

  private @Nullable String fault(Batch batch, int row, List<Integer> suspects) {
    for (int field : suspects) {
      if (batch.column(field).get(row) instanceof String text && !repertoire.holds(text)) {
        return "field %s: %s has a character that %s cannot hold; choose another `encoding`"
            .formatted(
                Failure.quote(fields.get(field).name()),
                Failure.quote(text),
                repertoire.encoding());
      }
    }
    return null;
  }
}
