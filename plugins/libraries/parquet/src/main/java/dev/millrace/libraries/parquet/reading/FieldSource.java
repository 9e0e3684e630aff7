package dev.millrace.libraries.parquet.reading;

import dev.millrace.api.data.Column;
import dev.millrace.api.data.Field;
import dev.millrace.libraries.formats.Conversion;
import java.util.List;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** Where one file has the values of a field. */
sealed interface FieldSource permits ColumnPick, ConstantPick, UnusedField {
  String name();

  /** Returns what the file knows of the values, or null if it has only nulls to give. */
  Field.@Nullable Hints hints();

  /** Returns whether its values need a share of a batch's bytes. */
  boolean variesInLength();

  /** Returns the chunks that it is read from. */
  default List<ColumnMetaData> chunksIn(RowGroup group) {
    return List.of();
  }

  /** Returns the size of its pages once they are decompressed. */
  default long bytesIn(OpenGroup group) {
    long bytes = 0;
    for (ColumnMetaData chunk : chunksIn(group.group())) {
      bytes += chunk.getTotal_uncompressed_size();
    }
    return bytes;
  }

  GroupValues open(OpenGroup group);

  /** Turns what {@link GroupValues#take} gave into the field's values. */
  Column convert(Column stored, Conversion.Faults faults);
}
