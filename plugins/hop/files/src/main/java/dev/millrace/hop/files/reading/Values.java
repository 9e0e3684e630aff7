package dev.millrace.hop.files.reading;

import dev.millrace.api.Input;
import dev.millrace.api.Output;
import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Refusal;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.lineage.LineageNotes;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Shorthand;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Trim;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns fields of text into values. */
@TransformType("hop-values")
@Doc(
    "Reads fields of text as Apache Hop's file inputs do, by its masks. Empty text becomes null. It"
        + " is for converted Hop files; in others, give types to the fields of the input.")
public final class Values implements Transform<Values.Settings> {
  /** What becomes of a row with a value that cannot be read. */
  public enum OnError {
    FAIL,
    KEEP,
    SKIP
  }

  /** The setting that says how one field is written. */
  public record Spelling(
      @Shorthand @Doc("Hop's type.") HopType type,
      @Doc("Hop's mask. Without it, Hop's default for the type.") @Nullable String format,
      @Default(".") @Doc("The decimal symbol.") String decimal,
      @Default(",") @Doc("The grouping symbol.") String group,
      @Default("$") @Doc("The currency symbol.") String currency,
      @Default("none") @Doc("Which ends lose their spaces.") Trim trim,
      @Doc("Text that means null, in any case.") @Nullable String nullIf,
      @Doc("Text to read in place of null.") @Nullable String ifNull,
      @Default("false") @Doc("Whether a null takes the value of the row before.") boolean repeat) {}

  public record Settings(
      @Doc("The fields of text to read.") Map<String, Spelling> fields,
      @Default("false") @Doc("Whether text of only spaces is null, in a field with no `null-if`.")
          boolean blankIsNull,
      @Default("false") @Doc("Whether empty text stays apart from null.") boolean keepEmpty,
      @Default("false") @Doc("Whether a date such as 30 February runs on into the next month.")
          boolean lenient,
      @Default("en_US") @Doc("The language of the names of months and days.") String locale,
      @Default("fail")
          @Doc("Whether a row with a bad value fails, is kept with a null there, or is skipped.")
          OnError onError,
      @Doc("A field to add, with the number of a row's bad values.") @Nullable String errorCount,
      @Doc("One with the names of their fields, between tabs.") @Nullable String errorFields,
      @Doc("One with a line about each.") @Nullable String errorText) {}

  @Override
  public Plan plan(Settings settings, Planning planning) {
    Input input = planning.input();
    Output output = planning.output();
    settings
        .fields()
        .forEach(
            (name, spelling) -> {
              if (input.fields().get(input.indexOf(name)).type() != Type.TEXT) {
                throw new Refusal(name, "the field " + Failure.quote(name) + " is not text");
              }
              output.replace(name, spelling.type().type().javaClass());
              output.derives(name, input, List.of(name));
            });
    if (settings.errorCount() != null) {
      output.add(new Field(settings.errorCount(), Type.INTEGER));
    }
    Stream.of(settings.errorFields(), settings.errorText())
        .filter(Objects::nonNull)
        .forEach(name -> output.add(new Field(name, Type.TEXT)));
    Stream.of(settings.errorCount(), settings.errorFields(), settings.errorText())
        .filter(Objects::nonNull)
        .forEach(name -> output.derives(name, input, settings.fields().keySet()));
    LineageNotes.of(planning)
        .decidesRows(
            input, settings.onError() == OnError.SKIP ? settings.fields().keySet() : List.of());
    List<Field> fields = input.fields();
    if (settings.fields().values().stream().noneMatch(Spelling::repeat)) {
      return Plan.eachBatch(context -> new Converter(settings, fields, context))
          .ignoringPositions();
    }
    return Plan.of(
        context -> {
          Converter converter = new Converter(settings, fields, context);
          for (Batch batch = context.next(input); batch != null; batch = context.next(input)) {
            converter.process(batch);
          }
        });
  }
}
