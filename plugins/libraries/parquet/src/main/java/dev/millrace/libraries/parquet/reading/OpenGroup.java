package dev.millrace.libraries.parquet.reading;

import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.RowGroup;

/** A row group of a file that is open, and the buffers of the copy that reads it. */
record OpenGroup(String file, FileBytes content, RowGroup group, Buffers buffers) {
  long rows() {
    return group.getNum_rows();
  }

  ColumnChunk chunk(SchemaNode leaf) {
    return group.getColumns().get(leaf.index());
  }
}
