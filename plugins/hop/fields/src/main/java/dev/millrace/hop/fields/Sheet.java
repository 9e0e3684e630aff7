package dev.millrace.hop.fields;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.Refusal;
import dev.millrace.api.data.Type;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.transform.ColumnChoice;
import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The fields of a row while a translator changes them. It becomes at most one {@code calculate},
 * which sees the rows as they came and so gives the error hop its rows, and then one {@code
 * select}.
 */
public final class Sheet {
  /** One field, and the native column that has its value so far. */
  public static final class Slot {
    private HopField field;
    private String column;

    private Slot(HopField field, String column) {
      this.field = field;
      this.column = column;
    }

    /** Returns the field as it will be given. */
    public HopField field() {
      return field;
    }

    /** Returns the field under the name by which an expression reads it now. */
    public HopField value() {
      return field.named(column);
    }

    /** Changes its name or format. */
    public void describe(HopField other) {
      field = other;
    }

    /** Returns another field with its value, which is in no row yet. */
    public Slot copy() {
      return new Slot(field, column);
    }
  }

  private final Rows input;
  private final List<Slot> slots = new ArrayList<>();
  private final Set<String> columns = new LinkedHashSet<>();
  private final Set<String> preserved = new HashSet<>();
  private final Map<String, String> expressions = new LinkedHashMap<>();

  /** Starts with the fields of some rows. */
  public Sheet(Rows input) {
    this.input = input;
    input.fields().forEach(field -> slots.add(new Slot(field, field.name())));
    columns.addAll(input.names());
  }

  /** Returns a transform's input or, if no hop leads to it, one row with no fields. */
  public static Rows inputOrOneRow(Flow flow) {
    return flow.hasInput() ? flow.input() : flow.source("generate", with("rows", 1));
  }

  /** Adds fields that need none of the input's, which therefore need not be known. */
  public static Rows adding(Flow flow, Rows input, List<Map.Entry<HopField, String>> added) {
    if (input.areKnown() || flow.handlesErrors() || added.isEmpty()) {
      Sheet sheet = new Sheet(input);
      added.forEach(each -> sheet.add(each.getKey(), each.getValue()));
      return sheet.rows();
    }
    Map<String, String> values = new LinkedHashMap<>();
    List<String> names = new ArrayList<>();
    List<Object> renamed = new ArrayList<>();
    boolean plain = true;
    for (Map.Entry<HopField, String> each : added) {
      HopField field = named(each.getKey());
      // Under its own name it would replace a column that has the same.
      String column = "hop new " + (values.size() + 1);
      values.put(column, each.getValue());
      names.add(Rows.freeName(field.name(), names));
      HopType date = field.type() == HopType.DATE ? HopType.DATE : null;
      renamed.add(ColumnChoice.of(column, names.get(names.size() - 1), date, Format.NONE));
      plain &=
          field.format().equals(Format.preset(field.type()))
              && (date != null || field.type() == HopType.of(field.type().type()));
    }
    Rows rows =
        input
            .then("calculate", with("fields", values))
            .then("hop-columns", with("typed", true, "change", renamed));
    return plain ? rows : rows.withUntoldFormats();
  }

  private static HopField named(HopField field) {
    if (field.name().isEmpty()) {
      throw new Refusal("a new field has no name");
    }
    return field;
  }

  /** Returns the fields, in order. */
  public List<Slot> slots() {
    return List.copyOf(slots);
  }

  /** Returns a field by its name, in any case. */
  public Optional<Slot> find(String name) {
    return Stream.concat(
            slots.stream().filter(slot -> slot.field.name().equals(name)),
            slots.stream().filter(slot -> slot.field.name().equalsIgnoreCase(name)))
        .findFirst();
  }

  /** Like {@link #find}, for one that must be there. */
  public Slot slot(String name) {
    return find(name)
        .orElseThrow(
            () ->
                new Refusal(
                    "unknown field "
                        + Failure.quote(name)
                        + "; "
                        + Refusal.suggest(name, names())));
  }

  /** Like {@link #slot}, for one that must be text. */
  public Slot text(String name) {
    Slot slot = slot(name);
    if (slot.field.type().type() != Type.TEXT) {
      throw new Refusal("the field " + Failure.quote(name) + " is no text; convert it first");
    }
    return slot;
  }

  /**
   * Keeps the input's value readable, even once it is replaced, of each name that is there twice.
   */
  public void preserveRepeated(List<String> names) {
    Set<String> seen = new HashSet<>();
    names.stream()
        .map(name -> input.field(name).name())
        .filter(name -> !seen.add(name))
        .forEach(preserved::add);
  }

  /** Keeps a field's present value readable, even once it is replaced. */
  public void preserve(Slot slot) {
    preserved.add(slot.column);
  }

  /** Computes a field that is in no row yet. */
  public Slot compute(HopField field, String expression) {
    String column = Rows.freeName(field.name(), columns);
    columns.add(column);
    expressions.put(column, expression);
    return new Slot(field, column);
  }

  /** Adds a field at the end, under the name that Hop gives it. */
  public Slot add(HopField field, String expression) {
    Slot slot = compute(named(field), expression);
    insert(slots.size(), slot);
    return slot;
  }

  /** Puts a field into the row, under the name that Hop gives it. */
  public void insert(int index, Slot slot) {
    slot.field = slot.field.named(Rows.freeName(slot.field.name(), names()));
    slots.add(index, slot);
  }

  /** Gives a field another value, and perhaps another type, in its place. */
  public void replace(Slot slot, HopField field, String expression) {
    if (!expression.equals(slot.value().sql())) {
      boolean shared = slots.stream().filter(each -> each.column.equals(slot.column)).count() > 1;
      if (shared || preserved.contains(slot.column) || expressions.containsKey(slot.column)) {
        slot.column = compute(field, expression).column;
      } else {
        expressions.put(slot.column, expression);
      }
    }
    slot.field = field;
  }

  /** Gives a field another value of the same type. */
  public void replace(Slot slot, String expression) {
    replace(slot, slot.field, expression);
  }

  /** Takes a field out of the row. Expressions can still read it. */
  public void remove(Slot slot) {
    slots.remove(slot);
  }

  private List<String> names() {
    return slots.stream().map(slot -> slot.field.name()).toList();
  }

  /** Adds the native transforms, and returns their rows. */
  public Rows rows() {
    Rows computed =
        expressions.isEmpty() ? input : input.then("calculate", with("fields", expressions));
    Map<String, Object> selection = selection();
    return (selection.isEmpty() ? computed : computed.then("select", selection))
        .describe(slots.stream().map(Slot::field).toList());
  }

  private Map<String, Object> selection() {
    List<String> used = slots.stream().map(slot -> slot.column).toList();
    List<String> dropped = columns.stream().filter(column -> !used.contains(column)).toList();
    List<Object> renamed = slots.stream().map(Sheet::choice).filter(Map.class::isInstance).toList();
    boolean inOrder = used.equals(columns.stream().filter(used::contains).toList());
    return inOrder && (used.isEmpty() || dropped.size() < used.size())
        ? with(
            "change",
            renamed.isEmpty() ? null : renamed,
            "drop",
            dropped.isEmpty() ? null : dropped)
        : with("fields", slots.stream().map(Sheet::choice).toList());
  }

  private static Object choice(Slot slot) {
    return slot.column.equals(slot.field.name())
        ? slot.column
        : with("field", slot.column, "as", slot.field.name());
  }
}
