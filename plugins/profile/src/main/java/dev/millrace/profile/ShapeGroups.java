package dev.millrace.profile;

import dev.millrace.api.data.BytesColumn;
import dev.millrace.api.data.DecimalColumn;
import dev.millrace.api.data.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Spares a {@link TextTally} the parsing of a batch of text that is known to have a type. Values
 * that differ only in their digits then suit the same readings, and are in the order of their bytes
 * or its reverse. So only the first, the least and the greatest of them tell anything.
 */
final class ShapeGroups {
  private static final int MOST = 64;

  private static final class Group {
    final long shape;
    int least;
    int greatest;
    @Nullable Sightings seen;

    Group(long shape, int row) {
      this.shape = shape;
      least = row;
      greatest = row;
    }
  }

  private final BytesColumn text;
  private final List<Group> groups = new ArrayList<>();
  private final @Nullable Group[] groupOfRow;

  ShapeGroups(BytesColumn text, Type type) {
    this.text = text;
    groupOfRow = new Group[text.size()];
    boolean numeric = Number.class.isAssignableFrom(type.javaClass());
    for (int row = 0; row < text.size(); row++) {
      Group group = text.isNull(row) || (numeric && !isPlainNumber(row)) ? null : join(row);
      if (group != null && compare(row, group.greatest) > 0) {
        group.greatest = row;
      } else if (group != null && compare(row, group.least) < 0) {
        group.least = row;
      }
      groupOfRow[row] = group;
    }
  }

  /**
   * Whether a long number is an integer depends on its digits, and an exponent upsets the order.
   */
  private boolean isPlainNumber(int row) {
    byte[] data = text.data();
    for (int at = text.start(row), end = text.end(row); at < end; at++) {
      if (data[at] == 'e' || data[at] == 'E') {
        return false;
      }
    }
    return text.length(row) <= DecimalColumn.MAX_COMPACT_SCALE;
  }

  private @Nullable Group join(int row) {
    long shape = shapeOf(text.data(), text.start(row), text.end(row));
    for (int i = 0; i < groups.size(); i++) {
      if (groups.get(i).shape == shape) {
        return groups.get(i);
      }
    }
    if (groups.size() == MOST) {
      return null;
    }
    Group group = new Group(shape, row);
    groups.add(group);
    return group;
  }

  /**
   * Returns a hash of all but the digits. A first 0 counts: 1.250 may be grouped, but not 0.250.
   */
  private static long shapeOf(byte[] data, int start, int end) {
    long shape = 1;
    byte lowest = '1';
    for (int at = start; at < end; at++) {
      byte each = data[at];
      shape = shape * 0x9e3779b97f4a7c15L + (each >= lowest && each <= '9' ? '1' : each);
      lowest = each >= '0' && each <= '9' ? (byte) '0' : lowest;
    }
    return shape;
  }

  private int compare(int one, int other) {
    byte[] data = text.data();
    return Arrays.compare(
        data, text.start(one), text.end(one), data, text.start(other), text.end(other));
  }

  /** Returns the class of a row's value, or null if it must be parsed. */
  @Nullable Sightings knownClass(int row) {
    Group group = groupOfRow[row];
    return group == null || row == group.least || row == group.greatest ? null : group.seen;
  }

  void noteClass(int row, Sightings seen) {
    Group group = groupOfRow[row];
    if (group != null) {
      group.seen = seen;
    }
  }
}
