package dev.millrace.hop.fields.choosing;

import static java.util.stream.Collectors.joining;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.fields.Sheet;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Sql;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Gives fields the first value that is not null among some others. */
@ExtensionOf(point = TransformTranslator.class, name = "coalesce")
public final class Coalesce implements TransformTranslator {
  private record Item(String name, Optional<HopType> type, List<String> sources, boolean removes) {
    static Item read(Options field) {
      return new Item(
          field.text("name"),
          HopType.named(field.text("type")),
          Stream.of(field.text("input").split("\\s*,\\s*", -1))
              .filter(name -> !name.isEmpty())
              .toList(),
          field.flag("remove"));
    }
  }

  @Override
  public Recipe read(Options options, Traits traits) {
    boolean skipsEmpty = options.flag("empty_is_null");
    List<Item> items = options.all("fields/field").stream().map(Item::read).toList();
    return flow -> {
      Rows input = flow.input();
      Sheet sheet = new Sheet(input);
      for (Item item : items) {
        String name = flow.variables().fixed(item.name);
        for (String source : item.sources) {
          if (!source.equals(name)) {
            // Each item reads the input, not what an earlier one gave.
            sheet.find(source).ifPresent(sheet::preserve);
            sheet.find(source).filter(slot -> item.removes).ifPresent(sheet::remove);
          }
        }
      }
      for (Item item : items) {
        List<HopField> sources = item.sources.stream().map(input::field).toList();
        HopType type =
            item.type.orElse(
                sources.stream()
                    .map(HopField::type)
                    .reduce(Coalesce::common)
                    .orElse(HopType.STRING));
        HopField field = new HopField(flow.variables().fixed(item.name), type);
        String first = sources.isEmpty() ? field.constant("") : first(sources, type, skipsEmpty);
        sheet
            .find(field.name())
            .ifPresentOrElse(
                slot -> sheet.replace(slot, field, first), () -> sheet.add(field, first));
      }
      flow.give(sheet.rows());
    };
  }

  private static HopType common(HopType a, HopType b) {
    if (a == b) {
      return a;
    } else if (a.isNumeric() && b.isNumeric()) {
      return a == HopType.BIGNUMBER || b == HopType.BIGNUMBER ? HopType.BIGNUMBER : HopType.NUMBER;
    }
    return a.isTime() && b.isTime() ? HopType.TIMESTAMP : HopType.STRING;
  }

  private static String first(List<HopField> sources, HopType type, boolean skipsEmpty) {
    if (sources.stream().allMatch(source -> source.type() == type) && type != HopType.BINARY) {
      return sources.stream()
          .map(
              source ->
                  skipsEmpty && type == HopType.STRING
                      ? Sql.call("nullif", source.sql(), "''")
                      : source.sql())
          .collect(joining(", ", "coalesce(", ")"));
    }
    // The choice comes before the conversion, which can itself give null.
    return sources.stream()
        .map(source -> " when " + isPresent(source, skipsEmpty) + " then " + source.to(type))
        .collect(joining("", "case", " end"));
  }

  private static String isPresent(HopField source, boolean skipsEmpty) {
    return source.type() == HopType.BINARY || (skipsEmpty && source.type() == HopType.STRING)
        ? "octet_length(" + source.sql() + ") > 0"
        : source.sql() + " is not null";
  }
}
