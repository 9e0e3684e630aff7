package dev.millrace.engine.plan;

import static java.util.stream.Collectors.joining;

import dev.millrace.api.Input;
import dev.millrace.api.Refusal;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.key.SortKey;
import dev.millrace.api.row.FieldReader;
import dev.millrace.engine.definition.TransformDefinition;
import java.util.List;

/** One input of a transform: one hop, or several that interleave. */
public final class PlannedInput implements Input {
  private final String role;
  private final List<Hop> hops;
  private final List<Field> fields;

  PlannedInput(String role, List<Hop> hops, List<Field> fields) {
    this.role = role;
    this.hops = hops;
    this.fields = fields;
  }

  /** Returns a main input that is all of one output. */
  static PlannedInput of(PlannedOutput output, String reader) {
    return new PlannedInput(
        TransformDefinition.MAIN,
        List.of(new Hop(output, reader, Hop.WHOLE, null)),
        output.fields());
  }

  /** Returns its key in a map of named inputs. */
  public String role() {
    return role;
  }

  public List<Hop> hops() {
    return hops;
  }

  @Override
  public String name() {
    return hops.stream().map(hop -> hop.from().reference()).collect(joining(", "));
  }

  @Override
  public List<Field> fields() {
    return fields;
  }

  @Override
  public int indexOf(String field) {
    return Field.indexIn(fields, field);
  }

  @Override
  public <T> FieldReader<T> reader(String field, Class<T> javaClass) {
    int index = indexOf(field);
    Type type = fields.get(index).type();
    if (javaClass != Object.class && Type.of(javaClass) != type) {
      throw new Refusal(
          field,
          "the field \"" + field + "\" must be " + Type.of(javaClass) + ", and it is " + type);
    }
    return row -> javaClass.cast(((RowValues) row).read(index));
  }

  @Override
  public List<SortKey> order() {
    return hops.size() == 1 ? hops.get(0).from().order() : List.of();
  }

  @Override
  public boolean isShare() {
    return hops.get(0).share() != Hop.WHOLE;
  }
}
