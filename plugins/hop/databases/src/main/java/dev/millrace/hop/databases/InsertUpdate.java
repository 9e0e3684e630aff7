package dev.millrace.hop.databases;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Refusal;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Store;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import java.util.ArrayList;
import java.util.List;

/** Changes the rows that a row finds, or adds it if it finds none. */
@ExtensionOf(point = TransformTranslator.class, name = "insertupdate")
public final class InsertUpdate implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    traits.writes(Store.DATABASES);
    Target.Name name = Target.Name.read(options, "lookup/");
    traits.connects(name.connection());
    List<Condition> keys = Condition.required(options);
    boolean onlyInserts = options.flag("update_bypassed");
    List<Writing.Value> values = new ArrayList<>();
    List<Writing.Value> changed = new ArrayList<>();
    for (Options item : options.all("lookup/value")) {
      Writing.Value value =
          new Writing.Value(item.required("name"), item.text("rename", item.text("name")));
      values.add(value);
      if (item.flag("update") && !onlyInserts) {
        changed.add(value);
      }
    }
    if (values.isEmpty()) {
      throw new Refusal("it has no fields to write");
    }
    options.ignore("commit");
    return flow -> {
      flow.codeErrors("ISU001");
      Writing writing = new Writing(name, flow);
      boolean upserts =
          Condition.areKeys(keys)
              && values.stream().filter(value -> Writing.isKey(value, keys)).count() == keys.size()
              && !changed.isEmpty();
      if (upserts) {
        List<String> insertOnly =
            values.stream()
                .filter(value -> !changed.contains(value) && !Writing.isKey(value, keys))
                .map(value -> writing.table.database.stored(value.column()))
                .toList();
        flow.give(
            writing.values.without(
                writing.load(
                    values,
                    "mode",
                    "upsert",
                    "keys",
                    writing.keys(keys),
                    "insert-only",
                    insertOnly.isEmpty() ? null : insertOnly,
                    "add-null-keys",
                    true)));
        return;
      }
      // An update that comes first could take a row out of the keys' reach, and so have it added
      // too.
      String insert =
          "%s select %s%s where not exists (select 1 from %s%s)"
              .formatted(
                  writing.insert(values),
                  writing.listed(values),
                  writing.table.database.vendor.fromNothing(),
                  writing.table.sql(),
                  writing.where(keys));
      String update = changed.isEmpty() ? "" : writing.update(changed, keys);
      String sql =
          update.isEmpty()
              ? insert
              : Writing.changesKey(changed, keys)
                  ? insert + ";\n" + update
                  : update + ";\n" + insert;
      flow.give(writing.values.without(writing.run(sql, null)));
    };
  }
}
