package dev.millrace.hop.reshaping;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Refusal;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import java.util.List;

/** Passes its rows on once some other transforms have ended. */
@ExtensionOf(point = TransformTranslator.class, name = "blockuntiltransformsfinish")
public final class BlockUntilTransformsFinish implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    traits.takesAnyFields();
    // Waiting for every copy includes waiting for the one that is named.
    options.ignore("transforms/transform/CopyNr");
    List<String> awaited =
        options.all("transforms/transform").stream()
            .map(each -> each.required("name"))
            .distinct()
            .toList();
    awaited.forEach(traits::awaits);
    return flow -> {
      if (awaited.isEmpty()) {
        throw new Refusal("it names no transform to wait for");
      }
      Rows rows = flow.getsRows() ? flow.input() : flow.source("generate", with("rows", 0));
      flow.give(flow.heldUntil(rows, awaited));
    };
  }
}
