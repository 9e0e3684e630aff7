package dev.millrace.hop.fields.adding;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.fields.Sheet;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import java.util.List;
import java.util.Map;

/** Adds random values. With no input it gives one row. */
@ExtensionOf(point = TransformTranslator.class, name = "randomvalue")
public final class RandomValue implements TransformTranslator {
  /**
   * One kind of value.
   *
   * @param draws how many steps of a seeded generator it takes; 0 if a seed does not govern it
   */
  private record Kind(HopType type, int length, int precision, String call, int draws) {
    /** A code that is signed with a key that nobody knows is only random bytes. */
    static Kind signature(int bytes) {
      return new Kind(HopType.STRING, 100, 0, "hop_random_hex(" + bytes + ")", 0);
    }
  }

  private record Item(String name, Kind kind) {}

  private static final Kind IDENTIFIER = new Kind(HopType.STRING, 36, 0, "uuid()", 0);
  private static final Map<String, Kind> KINDS =
      Map.of(
          "random number",
          new Kind(HopType.NUMBER, 10, 5, "hop_random_number()", 2),
          "random integer",
          new Kind(HopType.INTEGER, 10, 0, "hop_random_integer()", 1),
          "random string",
          new Kind(HopType.STRING, 13, 0, "hop_random_text()", 2),
          "random uuid",
          IDENTIFIER,
          "random uuid4",
          IDENTIFIER,
          "random machmacmd5",
          Kind.signature(16),
          "random machmacsha1",
          Kind.signature(20),
          "random machmacsha256",
          Kind.signature(32),
          "random machmacsha384",
          Kind.signature(48),
          "random machmacsha512",
          Kind.signature(64));

  @Override
  public Recipe read(Options options, Traits traits) {
    String seed = options.text("seed");
    List<Item> items =
        options.all("fields/field").stream()
            .map(field -> new Item(field.text("name"), field.choice("type", KINDS)))
            .toList();
    int draws = seed.isEmpty() ? 0 : items.stream().mapToInt(item -> item.kind.draws).sum();
    return flow -> {
      Rows rows = Sheet.inputOrOneRow(flow);
      String counter = rows.freeName("hop_draws");
      Sheet sheet =
          new Sheet(
              draws == 0
                  ? rows
                  : rows.then("sequence", with("field", counter, "start", 0, "step", draws)));
      sheet.find(counter).ifPresent(sheet::remove);
      int drawn = 0;
      for (Item item : items) {
        Kind kind = item.kind;
        String call = kind.call;
        if (draws > 0 && kind.draws > 0) {
          long start = flow.variables().fixedNumber(seed, 0);
          call = call.replace("()", "(" + start + ", " + counter + " + " + drawn + ")");
          drawn += kind.draws;
        }
        Format format = Format.preset(kind.type).withSize(kind.length, kind.precision);
        sheet.add(new HopField(item.name, kind.type, format), call);
      }
      flow.give(sheet.rows());
    };
  }
}
