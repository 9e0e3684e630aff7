package com.example.shout;

import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import dev.millrace.api.row.FieldReader;
import dev.millrace.api.row.FieldWriter;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import java.util.Locale;

@TransformType("shout")
@Doc("Adds a field that holds some text in capitals.")
public final class Shout implements Transform<Shout.Settings> {
  public record Settings(
      @Doc("The text field to read.") String field,
      @Doc("The field to add.") String into,
      @Default("!") @Doc("What to put at the end.") String suffix) {}

  @Override
  public Plan plan(Settings settings, Planning planning) {
    FieldReader<String> from = planning.input().reader(settings.field(), String.class);
    FieldWriter<String> into = planning.output().add(settings.into(), String.class);
    return Plan.eachRow(
        row -> {
          String text = from.get(row);
          into.set(row, text == null ? null : text.toUpperCase(Locale.ROOT) + settings.suffix());
        });
  }
}
