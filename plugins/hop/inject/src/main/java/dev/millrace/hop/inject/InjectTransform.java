package dev.millrace.hop.inject;

import dev.millrace.api.Output;
import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Refusal;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import dev.millrace.api.data.Field;
import dev.millrace.api.file.Location;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Declares the output; {@link InjectionRun} does the work. */
@TransformType("hop-inject")
@Doc(
    "For Hop's MetaInject: sets options of a `.hpl` file from rows and constants, and runs or saves the result. That run commits on its own. The inputs are `source-1`, `source-2` and so on, and `stream`.")
public final class InjectTransform implements Transform<InjectTransform.Settings> {
  static final String STREAM = "stream";

  public record Settings(
      @Doc("The template.") Location file,
      @Default("0") @Doc("The number of inputs that have values.") int sources,
      @Default("[]") @Doc("What is injected.") List<ValueSource> values,
      @Default("{}") @Doc("The variables that constants use.") Map<String, String> variables,
      @Default("false") @Doc("Whether to go on if some of those inputs have no rows.")
          boolean allowEmpty,
      @Default("true") @Doc("Whether to run the result.") boolean run,
      @Doc("A file to save the result in.") @Nullable Location save,
      @Doc("The template's transform that gets the rows of `stream`.") @Nullable String streamInto,
      @Doc("The template's transform whose rows this one gives.") @Nullable ListedFields readBack) {
    public Settings {
      if (!file.text().toLowerCase(Locale.ROOT).endsWith(".hpl")) {
        throw new Refusal(file.text(), "the template must be a .hpl file");
      }
      if (values.stream().anyMatch(each -> each.field != null && each.source > sources)) {
        throw new Refusal("a value's source must be from 1 to " + sources);
      }
    }
  }

  public record ValueSource(
      @Doc("The template's transform.") String transform,
      @Doc("Hop's injection key.") String key,
      @Default("1") @Doc("The number of the input that has the field.") int source,
      @Doc("The field that has the values.") @Nullable String field,
      @Default("''") @Doc("Without a field, the value.") String constant) {
    public ValueSource {
      if (source < 1) {
        throw new Refusal("sources are counted from 1");
      }
    }
  }

  static String input(int source) {
    return "source-" + source;
  }

  @Override
  public Plan plan(Settings settings, Planning planning) {
    InjectionRun run = new InjectionRun(settings, planning);
    Output output = planning.output();
    output.clear();
    if (settings.readBack() != null) {
      settings.readBack().fields().forEach((name, type) -> output.add(new Field(name, type)));
    }
    return settings.run() ? Plan.of(run).withOwnTransactions() : Plan.of(run).writing();
  }
}
