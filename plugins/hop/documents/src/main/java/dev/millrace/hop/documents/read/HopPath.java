package dev.millrace.hop.documents.read;

import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import dev.millrace.api.lineage.LineageNotes;
import dev.millrace.api.row.FieldReader;
import dev.millrace.api.row.FieldWriter;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.hop.input.RowVariables;
import dev.millrace.hop.project.FileScheme;
import java.util.List;
import java.util.Map;

/** Makes a path of a file's name in a row. */
@TransformType("hop-path")
@Doc(
    "For files from Apache Hop: turns a field with a file's name, which may hold variables, into an absolute path or an address.")
public final class HopPath implements Transform<HopPath.Settings> {
  public record Settings(
      @Doc("The text field to change.") String field,
      @Default("{}") @Doc("Values for the variables, besides the parameters.")
          Map<String, String> variables) {}

  @Override
  public Plan plan(Settings settings, Planning planning) {
    FieldReader<String> from = planning.input().reader(settings.field(), String.class);
    FieldWriter<String> into = planning.output().replace(settings.field(), String.class);
    planning.output().derives(settings.field(), planning.input(), List.of(settings.field()));
    LineageNotes.of(planning).nothingElse();
    RowVariables names = RowVariables.of(settings.variables(), planning);
    return Plan.eachRow(
        row -> {
          String name = from.get(row);
          into.set(
              row, name == null ? null : FileScheme.output(names.resolve(name).replace('\\', '/')));
        });
  }
}
