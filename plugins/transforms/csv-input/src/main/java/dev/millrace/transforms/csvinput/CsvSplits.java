package dev.millrace.transforms.csvinput;

import dev.millrace.api.file.InputFile;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Splits;
import dev.millrace.libraries.formats.PointCheck;
import dev.millrace.transforms.csvinput.CsvInput.Settings;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts the files into splits, one file after another. */
final class CsvSplits implements Splits<CsvSplit> {
  /** Splits start at this size and double, so that a small file too is shared by the copies. */
  private static final int FIRST_SPLIT_BYTES = 1 << 10;

  private static final int MOST_SPLIT_BYTES = 4_000_000;

  private final List<InputFile> files;
  private final Settings settings;
  private final List<CsvFieldParser> parsers;
  private final PointCheck points;

  CsvSplits(
      List<InputFile> files, Settings settings, List<CsvFieldParser> parsers, PointCheck points) {
    this.files = files;
    this.settings = settings;
    this.parsers = parsers;
    this.points = points;
  }

  @Override
  public Splitter<CsvSplit> splitter(Context context) {
    return new FileSplitter();
  }

  @Override
  public Reader<CsvSplit> reader(Context context) {
    CsvSplitReader reader = new CsvSplitReader(parsers, points, settings.origin(), context);
    return points.around(split -> reader.read(split.filled(this::named)));
  }

  private InputFile named(String name) {
    return files.stream().filter(file -> file.name().equals(name)).findFirst().orElseThrow();
  }

  @Override
  public int sections() {
    return files.size();
  }

  @Override
  public Splits<CsvSplit> sections(int from, int to) {
    return new CsvSplits(files.subList(from, to), settings, parsers, points);
  }

  @Override
  public CsvSplit portable(CsvSplit split) {
    return split.portable();
  }

  private final class FileSplitter implements Splitter<CsvSplit>, Closeable {
    private final List<String> names = parsers.stream().map(CsvFieldParser::name).toList();
    private final long totalBytes = totalBytes();
    private @Nullable CsvFile current;
    private int filesDone;
    private long bytesDone;
    private int size = FIRST_SPLIT_BYTES;

    @Override
    public @Nullable CsvSplit next(Context context) throws IOException {
      size = Math.min(size, Math.min(context.batchBytes(), MOST_SPLIT_BYTES));
      while (filesDone < files.size()) {
        context.checkCancelled();
        if (current == null) {
          current = CsvFile.open(files.get(filesDone), settings, names);
        }
        CsvSplit split = current.next(size);
        if (totalBytes > 0) {
          context.progress(Math.min(1, (double) (bytesDone + current.bytesRead()) / totalBytes));
        }
        if (split != null) {
          size *= 2;
          return split;
        }
        current.refuseTotals(parsers, context::isUsed);
        current.countSkipped(context);
        bytesDone += current.bytesRead();
        filesDone++;
        close();
      }
      return null;
    }

    @Override
    public void close() throws IOException {
      if (current != null) {
        current.close();
        current = null;
      }
    }

    /** Returns 0 if a size is not known. */
    private long totalBytes() {
      long total = 0;
      for (InputFile file : files) {
        if (file.size().isEmpty()) {
          return 0;
        }
        total += file.size().getAsLong();
      }
      return total;
    }
  }
}
