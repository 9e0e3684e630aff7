package dev.millrace.hop.fields.text;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.fields.Given;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;

/** Cuts parts out of text. */
@ExtensionOf(point = TransformTranslator.class, name = "stringcut")
public final class StringCut implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    return TextChanges.sideBySide(
        options.all("fields/field").stream().map(StringCut::cut).toList());
  }

  private static TextChanges.Change cut(Options field) {
    String from = field.text("cut_from");
    String to = field.text("cut_to");
    return TextChanges.Change.read(
        field,
        (text, variables) ->
            "hop_cut(%s, %s, %s)"
                .formatted(text, Given.whole(from, 0, variables), Given.whole(to, 0, variables)));
  }
}
