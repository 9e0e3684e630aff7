package dev.millrace.hop.rows;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Sql;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives a row for each field of its input, unless that has no rows. */
@ExtensionOf(point = TransformTranslator.class, name = "transformmetastructure")
public final class TransformMetaStructure implements TransformTranslator {
  /** What it can say about a field, with the options that switch that on and name it. */
  private enum Fact {
    POSITION("Position", "Position", HopType.INTEGER),
    NAME("Fieldname", "Fieldname", HopType.STRING),
    COMMENTS("Comments", "Comments", HopType.STRING),
    TYPE("Type", "Type", HopType.STRING),
    LENGTH("Length", "Length", HopType.INTEGER),
    PRECISION("Precision", "Precision", HopType.INTEGER),
    MASK("Mask", "FormatMask", HopType.STRING),
    ORIGIN("Origin", "Origin", HopType.STRING);

    private final String option;
    private final String title;
    private final HopType type;

    Fact(String option, String title, HopType type) {
      this.option = option;
      this.title = title;
      this.type = type;
    }

    @Nullable Object of(Rows rows, int index) {
      HopField field = rows.fields().get(index);
      Format format = field.format();
      // A database's column has its size in the hints.
      Field column = rows.nativeFields().get(index);
      return switch (this) {
        case POSITION -> index + 1;
        case NAME -> field.name();
        case COMMENTS -> null;
        case TYPE -> field.type().title();
        case LENGTH -> size(format.length(), column.hints().length());
        case PRECISION ->
            switch (field.type()) {
              case INTEGER, BINARY -> 0;
              case STRING, BOOLEAN -> -1;
              default -> size(format.precision(), column.hints().precision());
            };
        case MASK -> format.mask().isEmpty() ? null : format.mask();
        case ORIGIN -> field.origin();
      };
    }

    private static int size(int stated, @Nullable Integer hinted) {
      return stated == -1 && hinted != null ? hinted : stated;
    }
  }

  @Override
  public Recipe read(Options options, Traits traits) {
    Map<Fact, HopField> facts = new LinkedHashMap<>();
    List<String> names = new ArrayList<>();
    for (Fact fact : Fact.values()) {
      String name =
          options.text((fact == Fact.NAME ? "field" : fact.option) + "Fieldname", fact.title);
      if (options.flag("include" + fact.option + "Field", true)) {
        HopField field = new HopField(Rows.freeName(name, names), fact.type);
        names.add(field.name());
        facts.put(fact, field);
      }
    }
    boolean counts = options.flag("outputRowcount", true);
    String count = Rows.freeName(options.text("rowcountField", "Rowcount"), names);
    return flow -> {
      Rows input = flow.input();
      Map<String, Type> types = new LinkedHashMap<>();
      facts.values().forEach(field -> types.put(field.name(), field.type().type()));
      List<List<@Nullable Object>> lines = new ArrayList<>();
      for (int index = 0; index < input.fields().size(); index++) {
        List<@Nullable Object> line = new ArrayList<>();
        for (Fact fact : facts.keySet()) {
          line.add(fact.of(input, index));
        }
        lines.add(line);
      }
      Rows structure =
          facts.isEmpty()
              ? flow.source("generate", with("rows", lines.size()))
              : flow.source("grid", with("fields", types, "rows", lines));
      Rows counted =
          input
              .then("group", with("aggregates", Map.of(count, "count(*)")))
              .then("filter", with("where", Sql.name(count) + " > 0"));
      Rows rows =
          flow.add(
                  "join",
                  with("kind", "cross"),
                  Map.of("left", List.of(structure), "right", List.of(counted)))
              .describe(facts.values());
      flow.give(counts ? rows : rows.drop(List.of(count)));
    };
  }
}
