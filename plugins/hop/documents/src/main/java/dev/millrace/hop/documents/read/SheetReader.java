package dev.millrace.hop.documents.read;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Secret;
import dev.millrace.hop.documents.read.HopExcelInput.IfBad;
import dev.millrace.hop.documents.read.HopExcelInput.Settings;
import dev.millrace.hop.input.FileDetail;
import dev.millrace.hop.input.FileRows;
import dev.millrace.hop.input.FoundFile;
import dev.millrace.hop.project.Passwords;
import dev.millrace.hop.value.HopType;
import dev.millrace.libraries.workbooks.Cell;
import dev.millrace.libraries.workbooks.SheetRow;
import dev.millrace.libraries.workbooks.Workbook;
import java.io.IOException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns the rows of workbooks into Hop's. */
final class SheetReader {
  /** The day on which Hop puts a time that has none. */
  private static final LocalDateTime DAY_ZERO = LocalDateTime.of(1899, 12, 31, 0, 0);

  private static final int AFTER_FALSE_LEAP_DAY = 61;

  private final Settings settings;
  private final List<String> names;
  private final List<Values> fields;
  private final FileRows out;
  private final Context context;

  SheetReader(Settings settings, FileRows out, Context context) {
    this.settings = settings;
    names = List.copyOf(settings.fields().keySet());
    fields = List.copyOf(settings.fields().values());
    this.out = out;
    this.context = context;
  }

  void read(FoundFile file) throws IOException {
    Secret password =
        settings.password() == null
            ? null
            : new Secret(Passwords.plain(settings.password().reveal()));
    try (Workbook book = Workbook.open(file.open(), password, /* trustsFormulas= */ true)) {
      for (HopExcelInput.Sheets sheets :
          Objects.requireNonNullElse(settings.sheets(), HopExcelInput.Sheets.ALL)) {
        for (String sheet : sheets.among(book.sheets())) {
          out.set(FileDetail.SHEET, sheet);
          try (Workbook.Cursor rows = book.rows(sheet, context)) {
            read(rows, sheets, file.name() + ", sheet " + Failure.quote(sheet));
          }
        }
      }
    }
  }

  private void read(Workbook.Cursor rows, HopExcelInput.Sheets start, String place) {
    List<@Nullable Object> before = List.of();
    int number = Math.max(0, start.row()) + (settings.header() ? 2 : 1);
    for (SheetRow stored; !out.isFull() && (stored = rows.next()) != null; ) {
      // A file leaves out rows that have no cells.
      for (; number <= stored.number() && !out.isFull(); number++) {
        context.checkCancelled();
        SheetRow row = number == stored.number() ? stored : new SheetRow(number, List.of(), false);
        boolean empty = row.cells().stream().allMatch(cell -> cell == null || isNothing(cell));
        boolean last = empty && settings.stopOnEmpty();
        List<@Nullable Object> values =
            empty && settings.skipEmpty() ? null : values(row, start.column(), place);
        if (values != null) {
          Values.repeat(fields, values, last ? List.of() : before);
          before = values;
          out.set(FileDetail.SHEET_ROW, (long) number);
          out.add(List.of(), values);
        }
        if (last) {
          return;
        }
      }
    }
  }

  /** To Hop, an error such as #N/A is an empty cell. */
  private static boolean isNothing(Cell cell) {
    return cell instanceof Cell.Text text
        ? text.text().isEmpty()
        : cell instanceof Cell.Fault fault && fault.text().matches("(?s)(#|=|Err:).*");
  }

  /** Returns null for a row to skip. */
  private @Nullable List<@Nullable Object> values(SheetRow row, int left, String place) {
    List<@Nullable Object> values = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      Cell cell = row.cell(left + i);
      try {
        values.add(cell == null || isNothing(cell) ? null : value(cell, fields.get(i)));
      } catch (Failure bad) {
        if (settings.ifBad() == IfBad.FAIL) {
          throw new Failure(
              "%s: field %s: %s in %s is %s"
                  .formatted(
                      place,
                      Failure.quote(names.get(i)),
                      Failure.quote(requireNonNull(cell).text()),
                      row.address(left + i),
                      bad.getMessage()),
              bad);
        }
        context.count("bad cells passed over", 1);
        if (settings.ifBad() == IfBad.SKIP_ROW) {
          return null;
        }
        values.add(null);
      }
    }
    return values;
  }

  private @Nullable Object value(Cell cell, Values field) {
    Object value = held(cell);
    // Where errors are passed over and the row is kept, Hop goes on to convert the cell.
    if (settings.strict() && settings.ifBad() != IfBad.CLEAR && !fits(value, field.type())) {
      throw new Failure("of another kind than its field, and types are strict");
    }
    return field.convert(value);
  }

  private static Object held(Cell cell) {
    if (cell instanceof Cell.Figure figure) {
      return figure.value();
    } else if (cell instanceof Cell.Flag flag) {
      return flag.value();
    } else if (cell instanceof Cell.Moment moment) {
      return moment.value();
    } else if (cell instanceof Cell.Time time && time.days() < 0) {
      return time.days();
    } else if (cell instanceof Cell.Time time) {
      return DAY_ZERO
          .minusDays(time.days() < AFTER_FALSE_LEAP_DAY ? 0 : 1)
          .plus(Duration.ofMillis(Math.round(time.days() * Duration.ofDays(1).toMillis())));
    } else if (cell instanceof Cell.Fault fault) {
      throw new Failure("no value, since the cell " + fault.cause());
    }
    return cell.text();
  }

  private static boolean fits(Object value, HopType type) {
    return switch (type) {
      case STRING -> true;
      case BOOLEAN -> value instanceof Boolean;
      case DATE -> value instanceof LocalDateTime;
      case INTEGER, NUMBER -> value instanceof Double;
      case BIGNUMBER -> value instanceof Double || value instanceof String;
      default -> value instanceof String;
    };
  }
}
