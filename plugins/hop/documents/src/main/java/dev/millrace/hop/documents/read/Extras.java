package dev.millrace.hop.documents.read;

import dev.millrace.api.Output;
import dev.millrace.api.Plan;
import dev.millrace.api.data.Field;
import dev.millrace.api.run.Task;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import java.util.List;
import java.util.Map;

/** The settings that all the readers have. */
public record Extras(
    @Default("{}") @Doc("Fields to add, each with what it tells of the row's source.")
        Map<String, Detail> details,
    @Default("0") @Doc("The most rows to give; 0 for all.") long limit,
    @Default("{}")
        @Doc("Values for the variables in file names that arrive in rows, besides the parameters.")
        Map<String, String> variables) {
  /** Adds the fields of the details, and returns all the output's. */
  List<Field> addTo(Output output) {
    details.forEach((name, detail) -> output.add(new Field(name, detail.type().type())));
    return List.copyOf(output.fields());
  }

  Plan plan(Task task) {
    return limit > 0 ? Plan.of(task).closingEarly() : Plan.of(task);
  }
}
