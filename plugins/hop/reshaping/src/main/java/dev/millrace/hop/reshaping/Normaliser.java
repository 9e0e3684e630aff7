package dev.millrace.hop.reshaping;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Turns fields into rows. */
@ExtensionOf(point = TransformTranslator.class, name = "normaliser")
public final class Normaliser implements TransformTranslator {
  private record Source(String field, String label, String target) {}

  @Override
  public Recipe read(Options options, Traits traits) {
    String typeField = options.required("typefield");
    List<Source> sources =
        options.all("fields/field").stream()
            .map(
                field ->
                    new Source(
                        field.required("name"), field.required("value"), field.required("norm")))
            .toList();
    return flow -> {
      Rows input = flow.input();
      // Hop names the new fields while the old ones are still there.
      List<String> names = new ArrayList<>(input.names());
      HopField label =
          new HopField(
              claim(typeField, names),
              HopType.STRING,
              Format.NONE.withSize(
                  sources.stream().mapToInt(source -> source.label().length()).max().orElse(0),
                  -1));
      Map<String, HopField> targets = new LinkedHashMap<>();
      Map<HopField, String> converted = new LinkedHashMap<>();
      Set<String> left = new LinkedHashSet<>();
      Set<String> taken = new HashSet<>();
      List<Object> items = new ArrayList<>();
      for (Source source : sources) {
        HopField field = input.field(source.field());
        HopField target =
            targets.computeIfAbsent(source.target(), name -> field.named(claim(name, names)));
        String name = field.name();
        if (field.type().type() != target.type().type()) {
          left.add(name);
          name = claim("hop_converted", names);
          converted.put(target.named(name), field.to(target.type()));
        }
        taken.add(name);
        items.add(with("field", name, "as", source.label(), "into", target.name()));
      }
      left.removeAll(taken);
      flow.give(
          input
              .calculate(converted)
              .then("unpivot", with("fields", items, "name", label.name()))
              .describe(targets.values())
              .describe(List.of(label))
              .drop(left));
    };
  }

  private static String claim(String wanted, List<String> names) {
    String name = Rows.freeName(wanted, names);
    names.add(name);
    return name;
  }
}
