package dev.millrace.transforms.grid;

import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Ports;
import dev.millrace.api.Refusal;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import dev.millrace.api.data.BatchBuilder;
import dev.millrace.api.data.Field;
import dev.millrace.api.lineage.LineageNotes;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Doc;
import dev.millrace.libraries.formats.FieldType;
import dev.millrace.libraries.formats.Parser;
import dev.millrace.libraries.formats.Style;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads every value while planning, so that a mistake stops the pipeline before it runs. */
@TransformType("grid")
@Doc("Gives rows that are written in the pipeline file. They are checked before the run.")
@Ports(source = true)
public final class Grid implements Transform<Grid.Settings> {
  public record Settings(
      @Doc("The fields, each with its type.") Map<String, FieldType> fields,
      @Doc(
              "The rows, each a list with one value for every field. `null` is null, and `\"\"` is"
                  + " empty text.")
          List<List<@Nullable String>> rows) {
    public Settings {
      if (fields.isEmpty()) {
        throw new Refusal("fields", "fields is empty; name some, as in {id: integer, name: text}");
      }
    }
  }

  @Override
  public Plan plan(Settings settings, Planning planning) {
    List<Parser> parsers = new ArrayList<>();
    settings
        .fields()
        .forEach(
            (name, field) -> {
              parsers.add(field.parser(name, Style.STANDARD));
              planning.output().add(field.field(name));
            });
    LineageNotes.of(planning).nothingElse();
    List<Field> fields = planning.output().fields();
    BatchBuilder table = new BatchBuilder(fields);
    for (List<@Nullable String> row : settings.rows()) {
      table.add(values(row, table.size(), fields, parsers));
    }
    return Plan.inSplits(new GridSplits(table.build()));
  }

  private static List<@Nullable Object> values(
      List<@Nullable String> texts, int row, List<Field> fields, List<Parser> parsers) {
    if (texts.size() != fields.size()) {
      throw new Refusal(
          texts.stream().filter(Objects::nonNull).findFirst().orElse("rows"),
          "row %s needs one value for each of %s, and has %s; write null for a missing one"
              .formatted(row + 1, fields.stream().map(Field::name).toList(), texts.size()));
    }
    List<@Nullable Object> values = new ArrayList<>();
    for (int field = 0; field < fields.size(); field++) {
      String text = texts.get(field);
      try {
        values.add(text == null ? null : parsers.get(field).parse(text));
      } catch (IllegalArgumentException e) {
        throw new Refusal(
            text,
            "row %s, field %s: %s is %s"
                .formatted(
                    row + 1,
                    Failure.quote(fields.get(field).name()),
                    Failure.quote(String.valueOf(text)),
                    e.getMessage()));
      }
    }
    return values;
  }
}
