package dev.millrace.libraries.parquet.reading;

import dev.millrace.api.Refusal;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.libraries.formats.Conversion;
import dev.millrace.libraries.formats.Style;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/**
 * A column of one file, and how it becomes a field.
 *
 * @param decoders one for each of the column's leaves
 * @param folder the partition folder that its values must agree with, if any
 */
record ColumnPick(
    String name,
    Type type,
    SchemaNode column,
    List<Decoder> decoders,
    Conversion conversion,
    Field.@Nullable Hints hints,
    @Nullable FolderCheck folder)
    implements FieldSource {
  static FieldSource of(DataFile file, SchemaNode column, Wanted wanted, boolean checksFolder) {
    List<Decoder> decoders = decoders(file, column, column.isFlat() ? wanted.type() : null);
    column.leaves().forEach(file.footer()::check);
    Type stored = column.isFlat() ? decoders.get(0).type() : Type.TEXT;
    if (!file.hasRows() && stored != wanted.type()) {
      return ConstantPick.nulls(wanted);
    }
    boolean onlyNulls = Decoders.holdsOnlyNulls(column);
    Field.Hints hints =
        column.isFlat() && stored == wanted.type()
            ? decoders.get(0).hints()
            : wanted.convertedHints();
    FolderCheck folder =
        checksFolder && file.hasRows() && file.folders().keys().contains(column.path())
            ? FolderCheck.of(file.folders(), column.path(), stored)
            : null;
    try {
      Conversion conversion =
          Conversion.of(stored, wanted.type(), onlyNulls ? Style.STANDARD : wanted.style());
      return new ColumnPick(
          wanted.name(),
          wanted.type(),
          column,
          decoders,
          conversion,
          onlyNulls ? null : hints,
          folder);
    } catch (Refusal refusal) {
      throw new Refusal(
          wanted.name(),
          "column \"%s\" of %s: %s".formatted(column.path(), file.name(), refusal.getMessage()));
    }
  }

  /** Returns the type that a column has unless `fields` says otherwise, or null if any would do. */
  static @Nullable Type naturalType(DataFile file, SchemaNode column) {
    Type first = decoders(file, column, null).get(0).type();
    return !column.isFlat() ? Type.TEXT : Decoders.holdsOnlyNulls(column) ? null : first;
  }

  private static List<Decoder> decoders(DataFile file, SchemaNode column, @Nullable Type wanted) {
    if (column.parts().anyMatch(SchemaNode::isVariant)) {
      throw file.footer().unreadable(column, "is of type VARIANT");
    }
    return column.leaves().stream().map(leaf -> Decoders.of(file, leaf, wanted)).toList();
  }

  @Override
  public boolean variesInLength() {
    Type type = decoders.get(0).type();
    return !column.isFlat() || type == Type.TEXT || type == Type.BINARY;
  }

  @Override
  public GroupValues open(OpenGroup group) {
    return new FieldValues(group, this);
  }

  @Override
  public List<ColumnMetaData> chunksIn(RowGroup group) {
    List<ColumnMetaData> chunks = new ArrayList<>();
    for (int leaf = 0; leaf < decoders.size(); leaf++) {
      chunks.add(group.getColumns().get(column.index() + leaf).getMeta_data());
    }
    return chunks;
  }

  @Override
  public Column convert(Column stored, Conversion.Faults faults) {
    if (folder != null) {
      folder.check(stored, faults);
    }
    return conversion.apply(stored, faults);
  }
}
