package dev.millrace.profile;

import dev.millrace.api.data.BytesColumn;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.profile.ColumnCandidate;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Counts a column in each type that it may yet have, since its last value may decide. */
final class CandidateTally {
  private final Map<Type, ColumnTally> tallies = new EnumMap<>(Type.class);
  private final int commonest;
  private TallySetup setup;

  CandidateTally(TallySetup setup, int commonest) {
    this.setup = setup;
    this.commonest = commonest;
  }

  void limit(TallySetup other) {
    setup = other;
    tallies.values().forEach(tally -> tally.limit(other.capacity()));
  }

  void add(ColumnCandidate column, Cursor cursor) {
    if (tallies.isEmpty() && column.before() != null) {
      ColumnTally tally = as(new Field(column.name(), Type.TEXT));
      Column value = Column.of(Type.TEXT, List.of(column.before()));
      Cursor start = cursor.start();
      for (long row = 0; row < cursor.rowsBefore(); row++) {
        tally.add(value, start, null);
      }
    }
    List<Column> readings = column.readings();
    for (Column values : readings) {
      ShapeGroups shapes =
          values.type() == Type.TEXT && readings.size() > 1
              ? new ShapeGroups((BytesColumn) values, readings.get(1).type())
              : null;
      as(new Field(column.name(), values.type())).add(values, cursor, shapes);
    }
    tallies.keySet().retainAll(readings.stream().map(Column::type).toList());
  }

  /** Returns the tally of its values as those of a field. */
  ColumnTally as(Field field) {
    ColumnTally whole = field.type() == Type.DECIMAL ? tallies.remove(Type.INTEGER) : null;
    ColumnTally tally =
        tallies.computeIfAbsent(
            field.type(),
            absent -> whole != null ? whole : new ColumnTally(field, setup, commonest));
    tally.become(field);
    return tally;
  }
}
