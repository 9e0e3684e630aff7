package dev.millrace.hop.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Input;
import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Refusal;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Shorthand;
import dev.millrace.hop.input.FileSearch;
import dev.millrace.hop.input.FoundFile;
import dev.millrace.hop.value.HopType;
import dev.millrace.libraries.parquet.reading.ParquetColumns;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads the Parquet files that its rows name. */
@TransformType("hop-parquet-input")
@Doc(
    "For files from Apache Hop: gives each input row once for every row of the Parquet file that it names, with Hop's conversions.")
public final class HopParquetInput implements Transform<HopParquetInput.Settings> {
  /** The setting for one field. */
  public record ParquetField(
      @Shorthand @Doc("Hop's type.") HopType type,
      @Doc("The column, if its name is not the field's.") @Nullable String column) {}

  public record Settings(
      @Doc("The input's field that names a file. A row with none is passed over.") String field,
      @Doc("The fields to add. One whose column a file lacks is null.")
          Map<String, ParquetField> fields,
      @Default("false") @Doc("Give one row of nulls if there is no other.")
          boolean nullsWhenEmpty) {}

  @Override
  public Plan plan(Settings settings, Planning planning) {
    Input input = planning.input();
    int named = input.indexOf(settings.field());
    List<String> columns = new ArrayList<>();
    settings
        .fields()
        .forEach(
            (name, field) -> {
              planning.output().add(new Field(name, field.type().type()));
              columns.add(Objects.requireNonNullElse(field.column(), name));
            });
    List<Field> all = List.copyOf(planning.output().fields());
    List<ParquetField> fields = List.copyOf(settings.fields().values());
    FileSearch search = new FileSearch(planning, FileSearch.Use.READ, List.of());
    return Plan.of(
        context -> {
          long count = 0;
          for (Batch rows; (rows = context.next(input)) != null; ) {
            for (int row = 0; row < rows.size(); row++) {
              String name = Objects.toString(rows.column(named).get(row), "");
              if (!name.isEmpty()) {
                count +=
                    read(
                        search.named(name), columns, fields, rows.copyRange(row, row + 1), context);
              }
            }
          }
          if (count == 0 && settings.nullsWhenEmpty()) {
            context.emit(
                Batch.of(1, all.stream().map(each -> Column.nulls(each.type(), 1)).toList()));
          }
        });
  }

  /** Emits a file's rows after the values of one input row, and returns their number. */
  private static long read(
      FoundFile file, List<String> names, List<ParquetField> fields, Batch passed, Context context)
      throws IOException {
    ParquetColumns columns;
    try {
      columns = new ParquetColumns(file.open(), names);
    } catch (Refusal unreadable) {
      throw new Failure(String.valueOf(unreadable.getMessage()), unreadable);
    }
    long[] count = {0};
    columns.read(
        context,
        read -> {
          List<Column> whole =
              new ArrayList<>(passed.take(new int[read.size()], read.size()).columns());
          for (int i = 0; i < fields.size(); i++) {
            whole.add(
                converted(read.column(i), columns.fields().get(i), fields.get(i).type(), file));
          }
          context.emit(Batch.of(read.size(), whole));
          count[0] += read.size();
        });
    return count[0];
  }

  private static Column converted(Column column, Field stored, HopType to, FoundFile file) {
    if (stored.type() == to.type()) {
      return column;
    }
    Column.Builder values = Column.builder(to.type(), column.size());
    for (int row = 0; row < column.size(); row++) {
      Object value = column.get(row);
      Object converted = value == null ? null : converted(value, stored, to);
      if (value != null && converted == null) {
        throw new Failure(
            "%s: column %s: the %s %s cannot be read as %s; give its field another type"
                .formatted(
                    file.name(),
                    Failure.quote(stored.name()),
                    stored.type(),
                    Failure.quote(stored.type().print(value)),
                    to.title()));
      }
      values.addValue(converted);
    }
    return values.build();
  }

  /** Returns null if Hop has no such conversion. */
  private static @Nullable Object converted(Object value, Field stored, HopType to) {
    if (value instanceof Instant instant) {
      return converted(LocalDateTime.ofInstant(instant, ZoneOffset.UTC), stored, to);
    } else if (value instanceof LocalDate day) {
      return to.isTime() ? day.atStartOfDay() : converted(day.toEpochDay(), stored, to);
    } else if (value instanceof LocalDateTime time) {
      // In a field of another type, Hop gives the number that the file stores.
      Integer digits = stored.hints().precision();
      return to.isTime()
          ? time
          : digits == null ? null : converted(count(time, digits), stored, to);
    }
    String text = value instanceof byte[] bytes ? new String(bytes, UTF_8) : value.toString();
    return switch (to) {
      case STRING, JSON -> text;
      case BINARY -> value instanceof String ? text.getBytes(UTF_8) : null;
      case INTEGER ->
          value instanceof Long
              ? value
              : value instanceof Boolean flag ? (Object) (flag ? 1L : 0L) : null;
      case BIGNUMBER -> decimal(text);
      default -> null;
    };
  }

  private static long count(LocalDateTime time, int digits) {
    return BigDecimal.valueOf(time.toEpochSecond(ZoneOffset.UTC))
        .add(BigDecimal.valueOf(time.get(ChronoField.NANO_OF_SECOND), 9))
        .movePointRight(digits)
        .longValue();
  }

  private static @Nullable Object decimal(String text) {
    try {
      return Type.DECIMAL.parse(text.strip());
    } catch (IllegalArgumentException notANumber) {
      return null;
    }
  }
}
