package dev.millrace.hop.rows;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Refusal;
import dev.millrace.api.data.Type;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives the rows of several hops with the fields of all. A name with two types becomes text. */
@ExtensionOf(point = TransformTranslator.class, name = "streamschema")
public final class StreamSchema implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    traits.copiesAreOne();
    List<String> sources =
        options.all("transforms/transform").stream()
            .map(each -> traits.readsApart(each.required("name")))
            .distinct()
            .toList();
    if (sources.isEmpty()) {
      throw new Refusal("it names no transform to merge");
    }
    return flow -> {
      List<Rows> inputs = Layouts.allNeeded(flow, sources);
      Map<String, Set<Type>> types = new HashMap<>();
      for (Rows rows : inputs) {
        for (HopField field : rows.fields()) {
          types.computeIfAbsent(field.name(), absent -> new HashSet<>()).add(field.type().type());
        }
      }
      List<Rows> agreed = new ArrayList<>();
      for (Rows rows : inputs) {
        Map<HopField, String> texts = new LinkedHashMap<>();
        rows.fields().stream()
            .filter(field -> !Keys.isText(field))
            .filter(field -> requireNonNull(types.get(field.name())).size() > 1)
            .forEach(field -> texts.put(field.as(HopType.STRING), field.asText()));
        agreed.add(rows.calculate(texts));
      }
      flow.give(flow.add("append", Map.of(), Map.of("main", flow.united(agreed))));
    };
  }
}
