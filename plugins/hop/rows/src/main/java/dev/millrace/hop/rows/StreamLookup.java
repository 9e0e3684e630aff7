package dev.millrace.hop.rows;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Sql;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** Adds fields from the last row of another hop that has the same key, or else their defaults. */
@ExtensionOf(point = TransformTranslator.class, name = "streamlookup")
public final class StreamLookup implements TransformTranslator {
  private static final String FOUND = "hop_found";

  private record Key(String main, String lookup) {}

  private record Value(String field, String name, HopType type, String fallback) {
    static Value read(Options value) {
      String field = value.text("name");
      return new Value(
          field,
          value.text("rename", field),
          HopType.named(value.text("type")).orElse(HopType.STRING),
          value.text("default"));
    }

    /** Hop takes a default that it cannot read for none, and an empty boolean one for false. */
    Optional<String> fallbackAs(HopType wanted, Variables variables) {
      if (fallback.isEmpty() && (type != HopType.BOOLEAN || wanted != HopType.BOOLEAN)) {
        return Optional.empty();
      }
      String text = variables.expression(fallback);
      return switch (wanted) {
        case BOOLEAN -> Optional.of("(lower(" + text + ") in ('y', 'true'))");
        case INTERNET_ADDRESS -> Optional.of(Sql.call("hop_address", text));
        case STRING, JSON, UUID ->
            Optional.of(text.startsWith("'") ? text : Sql.call("nullif", text, "''"));
        case DATE, TIMESTAMP -> Optional.of(Sql.call("try_to_timestamp", text, "'M/d/yy, h:mm a'"));
        default -> Optional.of("try_cast(" + text + " as " + wanted.type() + ")");
      };
    }
  }

  @Override
  public Recipe read(Options options, Traits traits) {
    options.ignore("input_sorted", "preserve_memory", "sorted_list", "integer_pair");
    String source = traits.readsApart(options.text("from"));
    List<Key> keys =
        options.all("lookup/key").stream()
            .map(key -> new Key(key.text("name"), key.text("field")))
            .toList();
    List<Value> values = options.all("lookup/value").stream().map(Value::read).toList();
    return flow -> {
      Rows main = flow.input();
      if (values.isEmpty()) {
        flow.give(main);
      } else if (flow.lanesFrom(source).isEmpty()) {
        flow.give(defaultsAlone(main, values, flow.variables()));
      } else {
        flow.give(lookUp(flow, main, flow.from(source), keys, values));
      }
    };
  }

  private static Rows defaultsAlone(Rows main, List<Value> values, Variables variables) {
    Map<HopField, String> fields = new LinkedHashMap<>();
    List<String> taken = new ArrayList<>(main.names());
    for (Value value : values) {
      String name = Rows.freeName(value.name(), taken);
      taken.add(name);
      fields.put(
          new HopField(name, value.type()),
          value
              .fallbackAs(value.type(), variables)
              .orElse(Sql.constant(null, value.type().type())));
    }
    return main.calculate(fields);
  }

  private static Rows lookUp(
      Flow flow, Rows main, Rows lookup, List<Key> keys, List<Value> values) {
    Keys mine =
        Keys.of(
            main,
            keys.stream()
                .map(key -> converted(main.field(key.main()), lookup.field(key.lookup())))
                .toList(),
            "hop_key_");
    Keys theirs =
        Keys.of(
            lookup,
            keys.stream().map(key -> lookup.field(key.lookup()).sql()).toList(),
            "hop_key_");
    List<String> taken = new ArrayList<>(main.names());
    List<HopField> added = new ArrayList<>();
    List<Object> wanted = new ArrayList<>();
    Map<HopField, String> defaults = new LinkedHashMap<>();
    for (Value value : values) {
      HopField from = lookup.field(value.field());
      HopField field = from.named(Rows.freeName(value.name(), taken));
      taken.add(field.name());
      added.add(field);
      wanted.add(
          field.equals(from) ? field.name() : with("field", from.name(), "as", field.name()));
      value
          .fallbackAs(field.type(), flow.variables())
          .ifPresent(fallback -> defaults.put(field, Sql.call("if", FOUND, field.sql(), fallback)));
    }
    Rows table = theirs.rows();
    List<String> helpers = new ArrayList<>(mine.added());
    if (!defaults.isEmpty()) {
      // A null that was found stays null.
      table = table.then("calculate", with("fields", Map.of(FOUND, "true")));
      wanted.add(FOUND);
      helpers.add(FOUND);
    }
    return flow.add(
            "lookup",
            with(
                "keys",
                mine.matching(theirs),
                "fields",
                wanted,
                "pick",
                "last",
                "match-nulls",
                true),
            Map.of("main", List.of(mine.rows()), "lookup", List.of(table)))
        .describe(added)
        .calculate(defaults)
        .drop(helpers);
  }

  private static String converted(HopField key, HopField like) {
    return Keys.isText(like) ? Keys.plainText(key) : key.to(like.type());
  }
}
