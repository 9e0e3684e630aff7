package dev.millrace.libraries.parquet.reading;

import dev.millrace.api.Refusal;
import dev.millrace.api.file.InputFile;
import dev.millrace.api.filter.RowFilter;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;
import dev.millrace.api.run.Splits;
import java.io.IOException;
import java.util.List;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** Gives each row group as a split, one file after another. Only one footer is held at a time. */
record RowGroups(
    List<InputFile> files, Footers footers, ParquetSurvey survey, ParquetSource settings)
    implements Splits<RowGroups.Split> {
  /**
   * A row group.
   *
   * @param file its file's place in the list
   * @param group its place in that file
   * @param rowsBefore the rows of that file's earlier groups
   */
  record Split(int file, int group, long rowsBefore) {}

  /** A file's footer, and the columns to read from it. */
  private record Layout(int file, ParquetFooter footer, List<FieldSource> picks) {}

  @Override
  public Splitter<Split> splitter(Context context) {
    return new GroupSplitter();
  }

  @Override
  public Reader<Split> reader(Context context) {
    return new SplitReader(context);
  }

  private Layout layout(int file, Context context) throws IOException {
    DataFile data = DataFile.of(footers.of(files.get(file)), settings);
    Picker picker = new Picker(data, settings);
    try {
      for (Wanted field : survey.wanted()) {
        if (!settings.unionByName() && !picker.has(field.name())) {
          throw picker.unknown(field.name());
        }
      }
      List<FieldSource> picks = picker.picks(survey.wanted());
      for (int field = 0; field < picks.size(); field++) {
        Wanted wanted = survey.wanted().get(field);
        if (!context.isUsed(wanted.name())) {
          picks.set(field, new UnusedField(wanted.name(), wanted.type()));
        }
      }
      return new Layout(file, data.footer(), picks);
    } catch (Refusal refusal) {
      throw new Failure("a file has changed since the run began: " + refusal.getMessage(), refusal);
    }
  }

  private final class SplitReader implements Reader<Split> {
    private final Context context;
    private final List<EarlyFilter> filters;
    private final Buffers buffers = new Buffers();
    private @Nullable Layout last;

    SplitReader(Context context) {
      this.context = context;
      filters = EarlyFilter.of(context.filters(), survey.wanted());
    }

    @Override
    public void read(Split split) throws IOException {
      Layout layout =
          last != null && last.file() == split.file() ? last : layout(split.file(), context);
      last = layout;
      InputFile file = files.get(split.file());
      RowGroup stated = layout.footer().groups().get(split.group());
      try (FileBytes content = FileBytes.forGroup(file, stated, layout.picks())) {
        OpenGroup group = new OpenGroup(file.name(), content, stated, buffers);
        List<RowRange> ranges =
            Pruning.rowsToRead(layout.footer(), group, layout.picks(), filters, context);
        long skipped = group.rows();
        for (RowRange range : ranges) {
          skipped -= range.to() - range.from();
        }
        context.count(RowFilter.ROWS_SKIPPED, skipped);
        GroupOutput output =
            new GroupOutput(
                file.name(),
                split.rowsBefore(),
                layout.picks(),
                settings.origin(),
                context::emit,
                context::reject);
        GroupReader reader = new GroupReader(group, layout.picks(), filters, output, context);
        for (RowRange range : ranges) {
          reader.read(range);
        }
      } finally {
        buffers.release();
      }
    }
  }

  private final class GroupSplitter implements Splitter<Split> {
    private int file = -1;
    private long[] sizes = {};
    private int group;
    private long rowsBefore;
    private long rowsInAll;

    @Override
    public @Nullable Split next(Context context) throws IOException {
      while (group == sizes.length) {
        if (file + 1 == files.size()) {
          return null;
        }
        context.checkCancelled();
        sizes =
            footers.of(files.get(++file)).groups().stream()
                .mapToLong(RowGroup::getNum_rows)
                .toArray();
        group = 0;
        rowsBefore = 0;
      }
      context.progress(Math.min(1, (double) rowsInAll / survey.rows()));
      Split split = new Split(file, group, rowsBefore);
      rowsBefore += sizes[group];
      rowsInAll += sizes[group++];
      return split;
    }
  }
}
