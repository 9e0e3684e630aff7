package dev.millrace.transforms.parquetinput;

import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.io.api.Binary;

/** Counts the bytes that a reader gives, since a small page can hold many long values. */
final class MeteredValues extends ValuesReader {
  private final ValuesReader values;
  private long bytes;

  MeteredValues(ValuesReader values) {
    this.values = values;
  }

  static boolean suits(ColumnDescriptor column) {
    return column.getPrimitiveType().getPrimitiveTypeName().javaType == Binary.class;
  }

  long bytes() {
    return bytes;
  }

  @Override
  public Binary readBytes() {
    Binary value = values.readBytes();
    bytes += value.length();
    return value;
  }

  @Override
  public void skip() {
    values.skip();
  }
}
