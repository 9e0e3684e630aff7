package dev.millrace.hop.fields.layout;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Refusal;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.fields.Sheet;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.ColumnChoice;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Picks fields, then removes some, and then changes the types and formats of some. */
@ExtensionOf(point = TransformTranslator.class, name = "selectvalues")
public final class SelectValues implements TransformTranslator {
  /** A length or precision that stays as it is. */
  private static final int UNCHANGED = -2;

  private record Pick(String name, String rename, int length, int precision) {
    static Pick read(Options field, int absent) {
      return new Pick(
          field.text("name"),
          field.text("rename"),
          field.integer("length", absent),
          field.integer("precision", absent));
    }

    String result() {
      return rename.isEmpty() ? name : rename;
    }

    Format sized(Format format) {
      return format.withSize(
          length == UNCHANGED ? format.length() : length,
          precision == UNCHANGED ? format.precision() : precision);
    }

    HopField apply(HopField field) {
      boolean same =
          (rename.isEmpty() || rename.equals(field.name()))
              && length == UNCHANGED
              && precision == UNCHANGED;
      // One that is changed counts as new.
      return field
          .madeBy(same ? field.origin() : "")
          .named(rename.isEmpty() ? field.name() : rename)
          .with(sized(field.format()));
    }
  }

  private record Change(
      Pick pick, Optional<HopType> type, String mask, Map<String, String> symbols) {
    static Change read(Options meta) {
      // Whether Hop holds a value as bytes until it is needed.
      meta.ignore("storage_type");
      return new Change(
          Pick.read(meta, -1),
          HopType.named(meta.text("type")),
          meta.text("conversion_mask"),
          Map.of(
              "lenient", String.valueOf(meta.flag("date_format_lenient")),
              "locale", meta.text("date_format_locale", "en_US"),
              "zone", meta.text("date_format_timezone", "UTC"),
              "loose", String.valueOf(meta.flag("lenient_string_to_number")),
              "encoding", meta.text("encoding"),
              "decimal", meta.text("decimal_symbol"),
              "group", meta.text("grouping_symbol"),
              "currency", meta.text("currency_symbol"),
              "rounding", meta.text("roundingType")));
    }

    Format over(Format before) {
      Format format = mask.isEmpty() ? before : before.withMask(mask);
      for (Map.Entry<String, String> symbol : symbols.entrySet()) {
        format = format.with(symbol.getKey(), symbol.getValue());
      }
      return format;
    }
  }

  @Override
  public Recipe read(Options options, Traits traits) {
    List<Pick> picks =
        options.all("fields/field").stream().map(field -> Pick.read(field, UNCHANGED)).toList();
    boolean others = options.flag("fields/select_unspecified");
    options.off("select_unspecified");
    List<String> removed =
        options.all("fields/remove").stream().map(field -> field.text("name")).toList();
    List<Change> changes = options.all("fields/meta").stream().map(Change::read).toList();
    return flow -> {
      Rows input = flow.input();
      if (picks.isEmpty() && removed.isEmpty() && changes.isEmpty()) {
        throw new Refusal("it selects, removes and changes no field");
      }
      checkDistinct(picks.stream().map(Pick::result));
      checkDistinct(changes.stream().map(change -> change.pick.name));
      // A conversion goes by a field's format, which cannot be handed to the run.
      boolean converts = changes.stream().anyMatch(change -> change.type.isPresent());
      if (!others
          && !flow.handlesErrors()
          && (converts ? input.areUndescribed() : !input.areKnown())) {
        flow.give(unseen(input, picks, removed, changes));
        return;
      }
      Sheet sheet = new Sheet(input);
      if (!picks.isEmpty()) {
        select(sheet, picks, others);
      }
      removed.forEach(name -> sheet.remove(sheet.slot(name)));
      change(sheet, changes, flow.handlesErrors());
      flow.codeErrors("SELECT001");
      flow.give(sheet.rows());
    };
  }

  /** Leaves it to the run to find the fields, for a file that is converted without its data. */
  private static Rows unseen(
      Rows input, List<Pick> picks, List<String> removed, List<Change> changes) {
    List<Object> chosen = new ArrayList<>();
    Map<String, Format> formats = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (Pick pick : picks) {
      chosen.add(ColumnChoice.of(pick.name, pick.rename, null, Format.NONE));
      formats.putIfAbsent(pick.result(), pick.sized(Format.NONE));
    }
    List<Object> changed = new ArrayList<>();
    for (Change change : changes) {
      Format format = change.over(formats.getOrDefault(change.pick.name, Format.NONE));
      changed.add(
          ColumnChoice.of(change.pick.name, change.pick.rename, change.type.orElse(null), format));
    }
    Rows rows =
        input.then(
            "hop-columns",
            with(
                "typed", true,
                "fields", chosen.isEmpty() ? null : chosen,
                "drop", removed.isEmpty() ? null : removed,
                "change", changed.isEmpty() ? null : changed));
    boolean plain = changes.isEmpty() && formats.values().stream().allMatch(Format.NONE::equals);
    return plain ? rows : rows.withUntoldFormats();
  }

  private static void select(Sheet sheet, List<Pick> picks, boolean others) {
    List<Sheet.Slot> chosen = new ArrayList<>();
    List<Sheet.Slot> rest = new ArrayList<>(sheet.slots());
    for (Pick pick : picks) {
      Sheet.Slot source = sheet.slot(pick.name);
      Sheet.Slot copy = source.copy();
      copy.describe(pick.apply(source.field()));
      chosen.add(copy);
      rest.remove(source);
    }
    if (others) {
      rest.sort(Comparator.comparing(slot -> slot.field().name()));
      chosen.addAll(rest);
    }
    sheet.slots().forEach(sheet::remove);
    for (int i = 0; i < chosen.size(); i++) {
      sheet.insert(i, chosen.get(i));
    }
  }

  private static void change(Sheet sheet, List<Change> changes, boolean handlesErrors) {
    List<Sheet.Slot> slots = changes.stream().map(change -> sheet.slot(change.pick.name)).toList();
    for (int i = 0; i < changes.size(); i++) {
      Change change = changes.get(i);
      Sheet.Slot slot = slots.get(i);
      // The value is converted with the new mask, but with the old length.
      Format format = change.over(slot.field().format());
      HopType type = change.type.orElse(slot.field().type());
      boolean strict = handlesErrors && slot.field().type() == HopType.STRING;
      sheet.replace(
          slot,
          change.pick.apply(slot.field().with(format).as(type).madeBy("")),
          slot.value().with(strict ? format.with("strict", "true") : format).to(type));
    }
    // A new name may be taken.
    for (Sheet.Slot slot : slots) {
      int place = sheet.slots().indexOf(slot);
      sheet.remove(slot);
      sheet.insert(place, slot);
    }
  }

  private static void checkDistinct(Stream<String> names) {
    Set<String> seen = new HashSet<>();
    for (String name : names.toList()) {
      if (!seen.add(name)) {
        throw new Refusal("it names the field " + Failure.quote(name) + " twice");
      }
    }
  }
}
