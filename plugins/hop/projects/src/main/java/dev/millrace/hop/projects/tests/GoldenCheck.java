package dev.millrace.hop.projects.tests;

import dev.millrace.api.Input;
import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Refusal;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Doc;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads both inputs side by side, so it holds two batches at most. */
@TransformType("hop-golden")
@Doc(
    "Fails the run unless the inputs `actual` and `golden` have the same rows in the same order, as in a unit test of Apache Hop: empty text equals null, and a `number` may be off by 0.000001. It gives no rows.")
public final class GoldenCheck implements Transform<GoldenCheck.Settings> {
  private static final double TOLERANCE = 1e-6;
  private static final int MOST_SHOWN = 5;

  public record Settings(@Doc("What a failure calls the golden rows.") String dataSet) {}

  @Override
  public Plan plan(Settings settings, Planning planning) {
    Input actual = planning.input("actual");
    Input golden = planning.input("golden");
    if (!typesOf(actual).equals(typesOf(golden))) {
      throw new Refusal(
          "the fields %s cannot be compared with %s; give both the same types, in the same order"
              .formatted(actual.fields(), golden.fields()));
    }
    return Plan.of(
        context -> {
          List<String> differences =
              differences(
                  new Cursor(actual, context), new Cursor(golden, context), actual.fields());
          if (!differences.isEmpty()) {
            throw new Failure(
                "the rows differ from the data set %s: %s"
                    .formatted(Failure.quote(settings.dataSet()), String.join("; ", differences)));
          }
        });
  }

  private static List<Type> typesOf(Input input) {
    return input.fields().stream().map(Field::type).toList();
  }

  private static List<String> differences(Cursor actual, Cursor golden, List<Field> fields) {
    List<String> shown = new ArrayList<>();
    long count = 0;
    while (true) {
      List<@Nullable Object> got = actual.next();
      List<@Nullable Object> wanted = golden.next();
      if (got == null && wanted == null) {
        break;
      }
      for (int i = 0; got != null && wanted != null && i < fields.size(); i++) {
        if (!same(got.get(i), wanted.get(i)) && ++count <= MOST_SHOWN) {
          Field field = fields.get(i);
          shown.add(
              "in row %s, %s is %s, not %s"
                  .formatted(
                      actual.count,
                      field.name(),
                      print(got.get(i), field),
                      print(wanted.get(i), field)));
        }
      }
    }
    if (actual.count != golden.count) {
      shown.add(0, "the number of rows is " + actual.count + ", not " + golden.count);
    }
    if (count > MOST_SHOWN) {
      shown.add((count - MOST_SHOWN) + " more values differ");
    }
    return shown;
  }

  private static boolean same(@Nullable Object got, @Nullable Object wanted) {
    if (got instanceof Double a && wanted instanceof Double b) {
      return a.equals(b) || Math.abs(a - b) <= TOLERANCE;
    } else if (got instanceof BigDecimal a && wanted instanceof BigDecimal b) {
      return a.compareTo(b) == 0;
    }
    return Objects.deepEquals("".equals(got) ? null : got, "".equals(wanted) ? null : wanted);
  }

  private static String print(@Nullable Object value, Field field) {
    return value == null ? "null" : Failure.quote(field.type().print(value));
  }

  /** One input, row by row. */
  private static final class Cursor {
    private final Input input;
    private final Context context;
    private @Nullable Batch batch;
    private int row;
    long count;

    Cursor(Input input, Context context) {
      this.input = input;
      this.context = context;
      batch = context.next(input);
    }

    @Nullable List<@Nullable Object> next() {
      if (batch != null && row == batch.size()) {
        batch = context.next(input);
        row = 0;
      }
      if (batch == null) {
        return null;
      }
      count++;
      return batch.row(row++);
    }
  }
}
