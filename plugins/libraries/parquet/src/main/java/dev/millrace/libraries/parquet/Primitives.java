package dev.millrace.libraries.parquet;

import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** Gives a column's physical type in the terms of parquet-java's encodings. */
public final class Primitives {
  private Primitives() {}

  /** Returns the physical type of a leaf of a footer's schema. */
  public static PrimitiveType of(SchemaElement leaf) {
    PrimitiveTypeName name =
        leaf.getType() == Type.BYTE_ARRAY
            ? PrimitiveTypeName.BINARY
            : PrimitiveTypeName.valueOf(leaf.getType().name());
    return new PrimitiveType(
        PrimitiveType.Repetition.OPTIONAL, name, leaf.getType_length(), leaf.getName());
  }
}
