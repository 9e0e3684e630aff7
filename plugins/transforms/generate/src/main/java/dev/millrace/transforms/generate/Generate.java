package dev.millrace.transforms.generate;

import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Ports;
import dev.millrace.api.Refusal;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.Field;
import dev.millrace.api.lineage.LineageNotes;
import dev.millrace.api.settings.Constant;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** A source of equal rows. */
@TransformType("generate")
@Doc("Makes a number of rows, all with the same constant fields.")
@Ports(source = true)
public final class Generate implements Transform<Generate.Settings> {
  public record Settings(
      @Doc("How many rows to make in all, whatever the copies.") long rows,
      @Default("{}") @Doc("The fields of each row, with their values.")
          Map<String, Constant> fields) {
    public Settings {
      if (rows < 0) {
        throw new Refusal("rows", "rows cannot be negative");
      }
    }
  }

  @Override
  public Plan plan(Settings settings, Planning planning) {
    LineageNotes.of(planning).nothingElse();
    List<Column> columns = new ArrayList<>();
    settings
        .fields()
        .forEach(
            (name, constant) -> {
              planning.output().add(new Field(name, constant.type()));
              columns.add(Column.of(constant.type(), Collections.singletonList(constant.value())));
            });
    return Plan.inSplits(new Repeats(Batch.of(1, columns), settings.rows()));
  }
}
