package dev.millrace.libraries.tables;

import dev.millrace.api.Input;
import dev.millrace.api.data.Field;
import dev.millrace.api.key.SortKey;
import dev.millrace.api.row.FieldReader;
import java.util.List;
import java.util.Objects;

/** Some fields of an input, in an order of their own, for encoders to work on. */
record Projection(String name, List<Field> fields) implements Input {
  @Override
  public int indexOf(String field) {
    List<String> names = fields.stream().map(Field::name).toList();
    Objects.checkIndex(names.indexOf(field), names.size());
    return names.indexOf(field);
  }

  @Override
  public <T> FieldReader<T> reader(String field, Class<T> javaClass) {
    throw new UnsupportedOperationException("keyed transforms read batches");
  }

  @Override
  public List<SortKey> order() {
    return List.of();
  }

  @Override
  public boolean isShare() {
    return false;
  }
}
