package dev.millrace.hop.documents.read;

import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Inline;
import dev.millrace.hop.input.FileSearch;
import dev.millrace.hop.input.FileSource;
import java.util.Map;
import java.util.Objects;

/** Reads JSON as Hop does. */
@TransformType("hop-json-input")
@Doc(
    "For files from Apache Hop: reads JSON from files or from a field. Each field's JSONPath gives a list, and the lists side by side are the rows.")
public final class HopJsonInput implements Transform<HopJsonInput.Settings> {
  /** What the field of the input holds. */
  public enum Holds {
    TEXT,
    JSON,
    FILE
  }

  public record Settings(
      @Default("text") @Doc("What `field` holds: text, Hop's type JSON, or the name of a file.")
          Holds holds,
      @Default("false") @Doc("Leave that field out of the rows.") boolean drop,
      @Doc("The fields to add.") Map<String, Values> fields,
      @Default("false") @Doc("Fail if a path finds nothing but null.") boolean requirePaths,
      @Default("true") @Doc("Whether a missing last key gives null in the list, or no item.")
          boolean leafToNull,
      @Default("false") @Doc("Pass over an empty file.") boolean skipEmpty,
      @Default("false") @Doc("Fail if `files` names none.") boolean requireFiles,
      @Inline FileSource source) {}

  @Override
  public Plan plan(Settings settings, Planning planning) {
    String field = settings.source().field();
    if (field != null) {
      planning.input().reader(field, String.class);
    }
    int dropped = field != null && settings.drop() ? planning.input().indexOf(field) : -1;
    settings
        .fields()
        .values()
        .forEach(each -> JsonReader.compile(Objects.toString(each.path(), "")));
    return settings
        .source()
        .plan(
            planning,
            FileSearch.Use.READ,
            output -> {
              if (field != null && settings.drop()) {
                output.remove(field);
              }
              Values.addTo(output, settings.fields());
            },
            (out, context) -> new JsonReader(settings, out, dropped).readAll());
  }
}
