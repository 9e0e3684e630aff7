package dev.millrace.transforms.dimension;

import dev.millrace.api.data.Type;
import dev.millrace.libraries.databases.table.TableColumn;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;

/** Dates, timestamps and instants, which all compare as timestamps in UTC. */
final class Times {
  private static final int NANO_DIGITS = 9;

  private Times() {}

  static boolean isTime(Type type) {
    return type == Type.DATE || type == Type.TIMESTAMP || type == Type.INSTANT;
  }

  static LocalDateTime local(Object time) {
    if (time instanceof Instant instant) {
      return LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
    }
    return time instanceof LocalDate day ? day.atStartOfDay() : (LocalDateTime) time;
  }

  /** Cuts off what a column does not keep. Rounded up, a version would start after its own row. */
  static Object stored(LocalDateTime time, TableColumn column) {
    if (column.type() == Type.DATE) {
      return time.toLocalDate();
    }
    int unit = (int) Math.pow(10, NANO_DIGITS - Math.min(column.scale(), NANO_DIGITS));
    LocalDateTime cut = time.withNano(time.get(ChronoField.NANO_OF_SECOND) / unit * unit);
    return column.type() == Type.INSTANT ? cut.toInstant(ZoneOffset.UTC) : cut;
  }
}
