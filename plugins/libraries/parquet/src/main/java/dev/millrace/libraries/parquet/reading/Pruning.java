package dev.millrace.libraries.parquet.reading;

import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Column;
import dev.millrace.api.run.Context;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageLocation;
import shaded.parquet.org.apache.thrift.TBase;

/** Finds the rows of a row group that filters rule out before any page is read. */
final class Pruning {
  private static final int MOST_INDEX_BYTES = 8 << 20;

  private final ParquetFooter footer;
  private final OpenGroup group;

  private Pruning(ParquetFooter footer, OpenGroup group) {
    this.footer = footer;
    this.group = group;
  }

  /** Returns the rows that must be read, in order. */
  static List<RowRange> rowsToRead(
      ParquetFooter footer,
      OpenGroup group,
      List<FieldSource> picks,
      List<EarlyFilter> filters,
      Context context)
      throws IOException {
    Pruning pruning = new Pruning(footer, group);
    List<ColumnStatistics> columns = new ArrayList<>();
    for (EarlyFilter filter : filters) {
      if (picks.get(filter.fields[0]) instanceof ColumnPick pick) {
        ColumnStatistics column = new ColumnStatistics(footer, pick, filter.test.domain());
        if (column.canRuleOut()) {
          if (column.rulesOut(group.chunk(pick.column()).getMeta_data())) {
            return List.of();
          }
          columns.add(column);
        }
      } else if (constantsFail(filter, picks, context)) {
        return List.of();
      }
    }
    List<RowRange> ruledOut = new ArrayList<>();
    for (ColumnStatistics column : columns) {
      ruledOut.addAll(pruning.pagesRuledOut(column));
    }
    return ruledOut.isEmpty() ? List.of(new RowRange(0, group.rows())) : pruning.allBut(ruledOut);
  }

  private static boolean constantsFail(
      EarlyFilter filter, List<FieldSource> picks, Context context) {
    List<Column> values = new ArrayList<>();
    for (int field : filter.fields) {
      if (!(picks.get(field) instanceof ConstantPick constant) || constant.fault() != null) {
        return false;
      }
      values.add(constant.value());
    }
    return filter.test.mayPass(Batch.of(1, values), context).length == 0;
  }

  /** An index that makes no sense rules nothing out, since the pages can be read without it. */
  private List<RowRange> pagesRuledOut(ColumnStatistics column) throws IOException {
    ColumnChunk chunk = group.chunk(column.leaf());
    if (!chunk.isSetColumn_index_offset()) {
      return List.of();
    }
    ColumnIndex bounds = new ColumnIndex();
    OffsetIndex places = new OffsetIndex();
    if (!read(chunk.getColumn_index_offset(), chunk.getColumn_index_length(), bounds)
        || !read(chunk.getOffset_index_offset(), chunk.getOffset_index_length(), places)
        || !ColumnStatistics.describes(bounds, places.getPage_locationsSize())) {
      return List.of();
    }
    List<PageLocation> pages = places.getPage_locations();
    List<RowRange> ruledOut = new ArrayList<>();
    for (int page = 0; page < pages.size(); page++) {
      long from = pages.get(page).getFirst_row_index();
      long to = page + 1 < pages.size() ? pages.get(page + 1).getFirst_row_index() : group.rows();
      if (from >= to || (page == 0 && from != 0)) {
        return List.of();
      } else if (column.rulesOut(bounds, page, to - from)) {
        ruledOut.add(new RowRange(from, to));
      }
    }
    return ruledOut;
  }

  private boolean read(long position, int length, TBase<?, ?> index) throws IOException {
    return position > 0
        && length > 0
        && length <= Math.min(MOST_INDEX_BYTES, footer.start() - position)
        && Structures.parse(group.content().bytes(position, length), index) >= 0;
  }

  private List<RowRange> allBut(List<RowRange> ruledOut) {
    ruledOut.sort(Comparator.comparingLong(RowRange::from));
    List<RowRange> left = new ArrayList<>();
    long next = 0;
    for (RowRange gap : ruledOut) {
      if (gap.from() > next) {
        left.add(new RowRange(next, gap.from()));
      }
      next = Math.max(next, gap.to());
    }
    if (next < group.rows()) {
      left.add(new RowRange(next, group.rows()));
    }
    return left;
  }
}
