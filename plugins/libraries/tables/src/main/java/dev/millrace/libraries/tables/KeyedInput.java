package dev.millrace.libraries.tables;

import dev.millrace.api.Input;
import dev.millrace.api.Refusal;
import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.Field;
import dev.millrace.api.key.KeyEncoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** An input, its key, and the fields that a transform keeps of it. Copies share one. */
public final class KeyedInput {
  private final Input input;
  private final List<String> key;
  private final int[] kept;
  private final Projection projection;
  private final int[] keyColumns;
  private final KeyEncoder encoder;

  private KeyedInput(Input input, List<String> key, List<String> fields) {
    this.input = input;
    this.key = List.copyOf(key);
    kept =
        Stream.concat(fields.stream(), key.stream()).distinct().mapToInt(input::indexOf).toArray();
    projection =
        new Projection(input.name(), Arrays.stream(kept).mapToObj(input.fields()::get).toList());
    keyColumns = key.stream().mapToInt(projection::indexOf).toArray();
    encoder = KeyEncoder.ofFields(projection, key);
  }

  /**
   * Keeps all the fields of an input.
   *
   * @throws Refusal if a field of the key is missing
   */
  public static KeyedInput of(Input input, List<String> key) {
    return new KeyedInput(input, key, input.fields().stream().map(Field::name).toList());
  }

  /** Describes rows that a transform computes, to encode their keys or to {@link Pass#nest}. */
  public static KeyedInput of(List<Field> fields, List<String> key) {
    return of(new Projection("computed rows", List.copyOf(fields)), key);
  }

  /**
   * Keeps only some fields, each once, and then the rest of the key, so that less is held and
   * spilled. Such rows cannot be {@linkplain Pass#reject rejected}.
   */
  public KeyedInput keeping(List<String> fields) {
    return new KeyedInput(input, key, fields);
  }

  /** Returns the fields of the batches that {@link Pass#next} gives. */
  public List<Field> fields() {
    return projection.fields();
  }

  /** Returns the index of a kept field in those batches. */
  public int indexOf(String field) {
    return projection.indexOf(field);
  }

  /** Returns the encoder of the key, for those batches. */
  public KeyEncoder encoder() {
    return encoder;
  }

  /** Returns an encoder of some kept fields, for those batches. */
  public KeyEncoder encoder(List<String> fields) {
    return KeyEncoder.ofFields(projection, fields);
  }

  /**
   * Checks that this key can be matched with another input's.
   *
   * @throws Refusal if two fields that are to be equal differ in type
   */
  public void checkMatches(KeyedInput other) {
    for (int i = 0; i < keyColumns.length; i++) {
      Field mine = fields().get(keyColumns[i]);
      Field theirs = other.fields().get(other.keyColumns[i]);
      if (mine.type() != theirs.type()) {
        throw new Refusal(
            "keys",
            "the key \"%s\" of %s is %s, but \"%s\" of %s is %s; convert one of them first, with select"
                .formatted(
                    mine.name(),
                    input.name(),
                    mine.type(),
                    theirs.name(),
                    other.input.name(),
                    theirs.type()));
      }
    }
  }

  /** Sets the id to {@link KeyTable#ABSENT} for each row that has a null in its key. */
  public void unmatchNulls(KeyedBatch batch) {
    for (int field : keyColumns) {
      Column column = batch.rows().column(field);
      for (int row = 0; column.mayHaveNulls() && row < column.size(); row++) {
        if (column.isNull(row)) {
          batch.ids()[row] = KeyTable.ABSENT;
        }
      }
    }
  }

  Input input() {
    return input;
  }

  List<String> key() {
    return key;
  }

  int keyColumn(int part) {
    return keyColumns[part];
  }

  Batch project(Batch batch) {
    List<Column> columns = new ArrayList<>(kept.length);
    for (int field : kept) {
      columns.add(batch.column(field));
    }
    return batch.withColumns(columns);
  }
}
