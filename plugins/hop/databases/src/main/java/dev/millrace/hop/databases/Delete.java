package dev.millrace.hop.databases;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Store;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import java.util.List;

/** Removes the rows that a row finds. */
@ExtensionOf(point = TransformTranslator.class, name = "delete")
public final class Delete implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    traits.writes(Store.DATABASES);
    Target.Name name = Target.Name.read(options, "lookup/");
    traits.connects(name.connection());
    List<Condition> keys = Condition.required(options);
    options.ignore("commit", "use_batch");
    return flow -> {
      flow.codeErrors("DEL001");
      Writing writing = new Writing(name, flow);

      flow.give(
          writing.values.without(
              writing.findsBy(keys)
                  ? writing.load(
                      Writing.valuesOf(keys), "mode", "delete", "keys", writing.keys(keys))
                  : writing.run("delete from " + writing.table.sql() + writing.where(keys), null)));
    };
  }
}
