package com.example.shout;

import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Refusal;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import dev.millrace.api.data.BatchBuilder;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.key.SortKey;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Splits;
import dev.millrace.api.settings.Doc;
import java.time.LocalDate;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;

@TransformType("days")
@Doc("Gives one row for each day of some years.")
public final class Days implements Transform<Days.Settings> {
  public record Settings(@Doc("The first year.") int from, @Doc("The last year.") int to) {
    public Settings {
      if (from < 1 || to < from || to > 9999) {
        throw new Refusal("from and to must be years from 1 to 9999, in that order");
      }
    }
  }

  @Override
  public Plan plan(Settings settings, Planning planning) {
    planning.output().add(new Field("day", Type.DATE));
    return Plan.inSplits(new Years(settings, planning.output().fields()))
        .sortedBy(List.of(SortKey.ascending("day")));
  }

  /** A split is one year. */
  private record Years(Settings settings, List<Field> fields) implements Splits<Integer> {
    @Override
    public Splitter<Integer> splitter(Context first) {
      Iterator<Integer> years = IntStream.rangeClosed(settings.from(), settings.to()).iterator();
      return context -> years.hasNext() ? years.next() : null;
    }

    @Override
    public Reader<Integer> reader(Context context) {
      return year -> {
        BatchBuilder rows = new BatchBuilder(fields);
        LocalDate start = LocalDate.of(year, 1, 1);
        start.datesUntil(start.plusYears(1)).forEach(day -> rows.add(List.of(day)));
        context.emit(rows.build());
      };
    }
  }
}
