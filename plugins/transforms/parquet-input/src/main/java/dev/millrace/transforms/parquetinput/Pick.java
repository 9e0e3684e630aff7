package dev.millrace.transforms.parquetinput;

import dev.millrace.api.Refusal;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.libraries.formats.Conversion;
import dev.millrace.libraries.formats.FieldType;
import dev.millrace.libraries.formats.Headings;
import dev.millrace.libraries.formats.Style;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A column of one file, and how it becomes a field.
 *
 * @param decoders one for each of the column's leaves
 */
record Pick(
    String name, Node column, List<Decoder> decoders, Conversion conversion, Field.Hints hints) {
  /** Finds the wanted columns in a file, or throws if one is missing or cannot be read. */
  static List<Pick> all(Footer footer, Map<String, FieldType> wanted) {
    List<Node> members = footer.root().members().toList();
    List<String> names = members.stream().map(Node::path).toList();
    int[] found =
        new Headings(footer.file(), names)
            .columns(List.copyOf(wanted.keySet()), name -> Refusal.suggest(name, names));
    List<Pick> picks = new ArrayList<>();
    wanted.forEach(
        (name, type) -> picks.add(of(footer, name, members.get(found[picks.size()]), type)));
    return picks;
  }

  private static Pick of(Footer footer, String name, Node column, FieldType wanted) {
    List<Decoder> decoders = decoders(footer, column, isFlat(column) ? wanted.type() : null);
    column.leaves().forEach(footer::check);
    Type stored = isFlat(column) ? decoders.get(0).type() : Type.TEXT;
    Style style =
        Decoders.holdsOnlyNulls(column)
            ? Style.STANDARD
            : new Style(wanted.format(), wanted.zone());
    Field.Hints hints =
        isFlat(column) && stored == wanted.type()
            ? decoders.get(0).hints()
            : new Field.Hints(wanted.type() == Type.TEXT ? null : wanted.format(), null, null);
    try {
      return new Pick(name, column, decoders, Conversion.of(stored, wanted.type(), style), hints);
    } catch (Refusal refusal) {
      throw new Refusal(
          name,
          "column \"%s\" of %s: %s".formatted(column.path(), footer.file(), refusal.getMessage()));
    }
  }

  /** Returns the type that a column has unless `fields` says otherwise, or null if any would do. */
  static @Nullable Type naturalType(Footer footer, Node column) {
    Type first = decoders(footer, column, null).get(0).type();
    return !isFlat(column) ? Type.TEXT : Decoders.holdsOnlyNulls(column) ? null : first;
  }

  private static List<Decoder> decoders(Footer footer, Node column, @Nullable Type wanted) {
    if (column.parts().anyMatch(Node::isVariant)) {
      throw footer.unreadable(column, "is of type VARIANT");
    }
    return column.leaves().stream().map(leaf -> Decoders.of(footer, leaf, wanted)).toList();
  }

  /** Returns whether a column has one value for each row, so that it needs no JSON. */
  static boolean isFlat(Node column) {
    return column.isLeaf() && !column.isRepeated();
  }
}
