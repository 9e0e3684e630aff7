package dev.millrace.transforms.parquetinput;

import dev.millrace.api.data.BytesColumn;
import dev.millrace.api.data.Column;
import dev.millrace.libraries.formats.Conversion;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.parquet.column.values.ValuesReader;

/** The distinct values of a leaf in one row group, each decoded once. */
final class Dictionary {
  private final int size;
  private final Map<Integer, String> faults = new HashMap<>();
  private Column values;

  Dictionary(ValuesReader stored, int size, Decoder decoder) {
    this.size = size;
    Column.Builder decoded = Column.builder(decoder.type(), size);
    for (int key = 0; key < size; key++) {
      String fault = decoder.step().read(stored, decoded);
      if (fault != null) {
        faults.put(key, fault);
        decoded.addNull();
      }
    }
    values = decoded.build();
  }

  /** Returns a row's key, after reporting its value if that is bad. */
  int check(int key, int row, Conversion.Faults listener) {
    Objects.checkIndex(key, size);
    String fault = faults.isEmpty() ? null : faults.get(key);
    if (fault != null) {
      listener.add(row, fault);
    }
    return key;
  }

  /** The null is added on first use, so that a column without one is known to have none. */
  int keyOfNull() {
    if (values.size() == size) {
      values =
          Columns.join(List.of(values, Column.of(values.type(), Collections.singletonList(null))));
    }
    return size;
  }

  int length(int key) {
    return values instanceof BytesColumn bytes ? bytes.length(key) : 0;
  }

  Column take(int[] keys, int count) {
    return values.take(keys, count);
  }
}
