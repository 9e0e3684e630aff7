package dev.millrace.hop.workflows.transforms;

import dev.millrace.api.Input;
import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Ports;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.Field;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Doc;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Masks;
import dev.millrace.hop.workflows.calls.ResultFields;
import java.util.Map;

/** A converted file has its masks written in, where Hop takes them from the rows that arrive. */
@TransformType("hop-check-formats")
@Doc(
    "For Hop's Get rows from result, once converted: fails if a value that the pipeline is given has a format in which Hop would write other text.")
@Ports(source = true)
public final class FormatCheck implements Transform<FormatCheck.Settings> {
  public record Settings(
      @Doc("The fields that become text, each with the mask that this file has for it.")
          Map<String, String> masks) {}

  @Override
  public Plan plan(Settings settings, Planning planning) {
    if (!planning.caller().givesRows()) {
      return Plan.of(context -> {});
    }
    Input input = planning.caller().rows();
    ResultFields given = new ResultFields(input.fields());
    return Plan.eachBatch(
        context ->
            batch -> {
              settings.masks().forEach((name, mask) -> check(given, input, name, mask, batch));
              context.emit(batch);
            });
  }

  private static void check(
      ResultFields given, Input input, String name, String mask, Batch batch) {
    HopField field = given.field(name);
    Column column = batch.column(Field.indexIn(input.fields(), field.name()));
    if (field.equals(new HopField(field.name(), HopType.of(column.type())))) {
      // It came with no format, as all those of a native file do.
      return;
    }
    for (int row = 0; row < batch.size(); row++) {
      Object value = column.get(row);
      String inHop = given.text(name, batch, row);
      String here = value == null ? "" : Masks.of(mask, "").print(value);
      if (!here.equals(inHop)) {
        // An executor passes over a failure, unless it is for what is not supported.
        Unsupported cause =
            new Unsupported(
                "keeping the format of %s in a converted file, which would write %s as %s,"
                    .formatted(Failure.quote(name), Failure.quote(inHop), Failure.quote(here)),
                "give it a format with Select values after Get rows from result and convert again, or run the .hpl file");
        throw new Failure(String.valueOf(cause.getMessage()), cause);
      }
    }
  }
}
