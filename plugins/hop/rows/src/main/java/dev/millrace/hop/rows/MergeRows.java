package dev.millrace.hop.rows;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import java.util.List;

/** Compares two inputs by key, and flags each row, in the order of the keys. */
@ExtensionOf(point = TransformTranslator.class, name = "mergerows")
public final class MergeRows implements TransformTranslator {
  /** A field of one of the inputs that is passed on as it was there. */
  private record Passed(String source, String name, boolean old) {}

  @Override
  public Recipe read(Options options, Traits traits) {
    traits.copiesAreOne();
    String reference = traits.readsApart(options.text("reference"));
    String compare = traits.readsApart(options.text("compare"));
    boolean aligns = options.flag("align_input_layouts");
    String flag = options.text("flag_field");
    String changes = options.text("diff-field");
    List<String> keys = options.all("keys/key").stream().map(Options::text).toList();
    List<String> values = options.all("values/value").stream().map(Options::text).toList();
    List<Passed> passed =
        options.all("passthrough-fields/passthrough-field").stream()
            .map(
                field ->
                    new Passed(
                        field.text("sourceField"),
                        field.text("renameTo", field.text("sourceField")),
                        field.flag("referenceField")))
            .toList();
    return flow -> {
      Rows before = Layouts.needed(flow, reference, compare);
      Rows after = Layouts.needed(flow, compare, reference);
      Difference difference =
          new Difference(flow, before, aligns ? after : Layouts.same(before, after), keys, values);
      String changesField = flow.variables().fixed(changes);
      if (!changesField.isEmpty()) {
        difference.addChanges(changesField);
      }
      difference.addFlag(flag);
      passed.forEach(field -> difference.pass(field.source(), field.name(), field.old()));
      flow.give(difference.rows());
    };
  }
}
