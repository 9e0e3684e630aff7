package dev.millrace.libraries.parquet.reading;

import static org.apache.parquet.format.Type.BYTE_ARRAY;
import static org.apache.parquet.format.Type.INT32;
import static org.apache.parquet.format.Type.INT64;

import dev.millrace.api.data.Column;
import dev.millrace.api.data.Type;
import dev.millrace.api.filter.Domain;
import dev.millrace.libraries.formats.Words;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/**
 * Tells from statistics that a chunk or page of a column has no value in a domain. Writers have got
 * them wrong in many ways, so in doubt it rules nothing out.
 */
final class ColumnStatistics {
  private static final long UNKNOWN = -1;

  /** Before this, Arrow's bounds for byte arrays could miss values. */
  private static final int FIRST_SOUND_ARROW = 12;

  private static final String ARROW = "parquet-cpp-arrow version ";

  private final ParquetFooter footer;
  private final ColumnPick pick;
  private final Domain domain;

  ColumnStatistics(ParquetFooter footer, ColumnPick pick, Domain domain) {
    this.footer = footer;
    this.pick = pick;
    this.domain = domain;
  }

  SchemaNode leaf() {
    return pick.column();
  }

  /**
   * Returns false if no statistics could help. Several writers count no nulls where there are some,
   * and a conversion that can fail may do so for a value between the bounds.
   */
  boolean canRuleOut() {
    Type stored = pick.decoders().get(0).type();
    return leaf().isFlat()
        && !(domain.nulls() && leaf().definition() > 0)
        && stored.common(pick.type()) == pick.type()
        && (isSignedInteger() || hasSoundOrder());
  }

  boolean rulesOut(ColumnMetaData chunk) {
    Statistics stated = chunk.getStatistics();
    if (stated == null) {
      return false;
    }
    long nans = stated.isSetNan_count() ? stated.getNan_count() : UNKNOWN;
    if (stated.isSetMin_value() || stated.isSetMax_value()) {
      return liesOutside(stated.min_value, stated.max_value, nans);
    } else if (stated.isSetMin() || stated.isSetMax()) {
      // The older bounds compare everything as signed.
      return isSignedInteger() && liesOutside(stated.min, stated.max, nans);
    }
    return stated.isSetNull_count() && areOnlyNulls(stated.getNull_count(), chunk.getNum_values());
  }

  /** Returns whether an index has an entry for each of so many pages. */
  static boolean describes(ColumnIndex index, int pages) {
    return index.getNull_pagesSize() == pages
        && index.getMin_valuesSize() == pages
        && index.getMax_valuesSize() == pages;
  }

  boolean rulesOut(ColumnIndex index, int page, long rows) {
    // A writer that has no bounds for a page may call it null, but does not count it so.
    return index.getNull_pages().get(page)
        ? areOnlyNulls(count(index.getNull_counts(), page), rows)
        : liesOutside(
            index.getMin_values().get(page),
            index.getMax_values().get(page),
            count(index.getNan_counts(), page));
  }

  private static long count(@Nullable List<Long> counts, int page) {
    return counts == null || page >= counts.size() ? UNKNOWN : counts.get(page);
  }

  /** A null that disagrees with its folder is an error. */
  private boolean areOnlyNulls(long nulls, long rows) {
    return nulls == rows && leaf().definition() > 0 && pick.folder() == null;
  }

  private boolean liesOutside(
      @Nullable ByteBuffer least, @Nullable ByteBuffer greatest, long nans) {
    Column bounds = least == null || greatest == null ? null : decode(least, greatest);
    if (bounds == null) {
      return false;
    }
    Object low = bounds.get(0);
    Object high = bounds.get(1);
    // Bounds should leave NaN out, and mean nothing if they do not.
    if (low instanceof Double one
        && high instanceof Double other
        && (one.isNaN()
            || other.isNaN()
            || (nans != 0 && domain.overlaps(Double.NaN, Double.NaN)))) {
      return false;
    }
    boolean areInOrder = Domain.ALL.overlaps(low, high);
    return areInOrder && !domain.overlaps(low, high);
  }

  /**
   * Returns two bounds as the field's values. That is null unless they are usual ones: not
   * infinite, not of the hybrid calendar, and not text that is cut within a character.
   */
  private @Nullable Column decode(ByteBuffer least, ByteBuffer greatest) {
    StoredValues stored = new StoredValues(2);
    if (!add(least, stored) || !add(greatest, stored)) {
      return null;
    }
    Column bounds = pick.decoders().get(0).atOnce(stored);
    List<String> faults = new ArrayList<>();
    Column converted =
        bounds == null ? null : pick.convert(bounds, (row, cause) -> faults.add(cause));
    return faults.isEmpty() ? converted : null;
  }

  /** A bound is a plain value, without the length that a byte array would have. */
  private boolean add(ByteBuffer bound, StoredValues into) {
    SchemaElement element = leaf().element();
    int length = bound.remaining();
    byte[] bytes = new byte[length + Words.SLACK];
    bound.get(bound.position(), bytes, 0, length);
    PageBytes page = new PageBytes(bytes, 0, length);
    if (element.getType() == BYTE_ARRAY) {
      new FixedBytes(page, length).read(1, into);
    } else if (length == PageValues.width(element)) {
      PageValues.plain(element, page).read(1, into);
    } else {
      return false;
    }
    into.addedRows(1);
    return true;
  }

  /** Returns whether it is in the one order that all writers have always agreed on. */
  private boolean isSignedInteger() {
    SchemaElement element = leaf().element();
    String annotation = Decoders.annotation(element);
    boolean isUnsigned =
        annotation.startsWith("UINT")
            || (annotation.equals("INTEGER")
                && !element.getLogicalType().getINTEGER().isIsSigned());
    return (element.getType() == INT32 || element.getType() == INT64)
        && !isUnsigned
        && (footer.orders().isEmpty() || hasUsualOrder());
  }

  private boolean hasUsualOrder() {
    List<ColumnOrder> orders = footer.orders();
    if (leaf().index() >= orders.size()) {
      return false;
    }
    ColumnOrder order = orders.get(leaf().index());
    return order.isSetTYPE_ORDER()
        || (order.isSetIEEE_754_TOTAL_ORDER() && pick.type() == Type.NUMBER);
  }

  /** Returns whether the format defines its order, and its writer is known to follow that. */
  private boolean hasSoundOrder() {
    boolean isDefined =
        switch (Decoders.annotation(leaf().element())) {
          case "GEOMETRY", "GEOGRAPHY" -> false;
          // Writers have compared those of different lengths wrongly.
          case "DECIMAL" -> leaf().element().getType() != BYTE_ARRAY;
          default -> true;
        };
    String writer = footer.writer();
    return isDefined
        && hasUsualOrder()
        && (writer.startsWith("parquet-mr ")
            || writer.startsWith("DuckDB ")
            || writer.startsWith("Millrace")
            || (writer.startsWith(ARROW) && major(writer, ARROW.length()) >= FIRST_SOUND_ARROW));
  }

  private static int major(String writer, int start) {
    try {
      return Integer.parseInt(writer, start, Math.max(start, writer.indexOf('.', start)), 10);
    } catch (NumberFormatException e) {
      return 0;
    }
  }
}
