package dev.millrace.hop.input;

import dev.millrace.api.Input;
import dev.millrace.api.Output;
import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.data.Field;
import dev.millrace.api.run.Context;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The settings that Hop's readers share, as an {@link Inline} component of their own. */
public record FileSource(
    @Default("[]") @Doc("The files, without `field`.") List<FileEntry> files,
    @Doc("The input's field to read, which mostly names a file.") @Nullable String field,
    @Default("{}") @Doc("Fields to add, each with what it tells of the row's source.")
        Map<String, FileDetail> details,
    @Default("0") @Doc("The most rows to give; 0 for all.") long limit,
    @Default("{}")
        @Doc("Values for the variables in file names that arrive in rows, besides the parameters.")
        Map<String, String> variables) {

  /** What a reader does in a run. */
  public interface Reading {
    void run(FileRows out, Context context) throws IOException;
  }

  /**
   * Returns a reader's plan.
   *
   * @param fields adds the reader's own fields, which the details follow
   */
  public Plan plan(
      Planning planning, FileSearch.Use use, Consumer<Output> fields, Reading reading) {
    Input input = field != null || planning.hasInput() ? planning.input() : null;
    int column = field == null ? -1 : planning.input().indexOf(field);
    Output output = planning.output();
    fields.accept(output);
    details.forEach((name, detail) -> output.add(new Field(name, detail.type().type())));
    FileRows.Setup setup =
        new FileRows.Setup(
            this,
            input,
            column,
            List.copyOf(output.fields()),
            new FileSearch(planning, use, files),
            use == FileSearch.Use.LIST,
            RowVariables.of(variables, planning));
    Plan plan =
        Plan.of(
            context -> {
              FileRows out = new FileRows(setup, context);
              reading.run(out, context);
              out.flush();
            });
    return limit > 0 ? plan.closingEarly() : plan;
  }
}
