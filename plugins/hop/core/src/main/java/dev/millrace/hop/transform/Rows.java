package dev.millrace.hop.transform;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.Absence;
import dev.millrace.api.Refusal;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The rows at one point of a translation. Each method that returns rows adds a native transform.
 * Rows may be used several times; each use gets them all.
 */
public final class Rows {
  private final Flow flow;
  private final Step.Port port;
  private final Map<String, HopField> described;
  private @Nullable List<HopField> fields;
  private @Nullable List<Field> nativeFields;

  Rows(Flow flow, Step.Port port, Map<String, HopField> described) {
    this.flow = flow;
    this.port = port;
    this.described = described;
  }

  Step.Port port() {
    return port;
  }

  /** Returns the fields as the native transform gives them. */
  public List<Field> nativeFields() {
    if (nativeFields == null) {
      nativeFields = port.step().fieldsOf(port.output());
    }
    return nativeFields;
  }

  /**
   * Returns whether the fields can be told. In a file that is converted without its data they may
   * not be, and a transform that asks for them is then refused.
   */
  public boolean areKnown() {
    try {
      nativeFields();
      return true;
    } catch (Absence unknown) {
      return false;
    }
  }

  /** Returns whether nothing at all is known of the fields, here or before: not even a format. */
  public boolean areUndescribed() {
    return described.isEmpty()
        && !port.step().formatsFields
        && !areKnown()
        && port.step().inputs.values().stream().allMatch(Rows::areUndescribed);
  }

  /** Returns these rows, in which fields of unknown types have been given formats. */
  public Rows withUntoldFormats() {
    port.step().formatsFields = true;
    return this;
  }

  /** Returns these rows with all their fields stated, so that no data is needed to tell them. */
  public Rows stating(List<Field> all) {
    port.step().stated.put(port.output(), all);
    return this;
  }

  /** Returns these rows, stating that some of their fields never hold empty text. */
  public Rows withoutEmptyText(Collection<String> names) {
    port.step().neverEmpty.addAll(names);
    return this;
  }

  /**
   * Returns these rows, stating that their transform looks only at the fields that its settings
   * name. That is for one whose plan cannot say so without a server.
   */
  public Rows usingOnlyNamedFields() {
    port.step().usesOnlyNamedFields = true;
    return this;
  }

  /** Returns the fields. One that has passed through keeps its Hop type and format. */
  public List<HopField> fields() {
    if (fields == null) {
      Map<String, HopField> known = new HashMap<>(described);
      port.step().inputs.values().stream()
          .filter(Rows::areKnown)
          .forEach(
              input -> input.fields().forEach(field -> known.putIfAbsent(field.name(), field)));
      fields =
          nativeFields().stream()
              .filter(field -> !field.name().equals(ErrorLimits.ROW))
              .map(
                  field -> {
                    HopField before = known.get(field.name());
                    return before != null && before.type().type() == field.type()
                        ? before
                        : new HopField(field.name(), HopType.of(field.type()))
                            .madeBy(port.step().owner.name);
                  })
              .toList();
    }
    return fields;
  }

  /** Returns a field by its name, in any case, as Hop finds it. */
  public Optional<HopField> find(String name) {
    return fields().stream()
        .filter(field -> field.name().equals(name))
        .findFirst()
        .or(
            () ->
                fields().stream().filter(field -> field.name().equalsIgnoreCase(name)).findFirst());
  }

  /** Like {@link #find}, for one that must be there. */
  public HopField field(String name) {
    return find(name)
        .orElseThrow(
            () -> new Refusal("unknown field \"" + name + "\"; " + Refusal.suggest(name, names())));
  }

  /** Returns whether a field may hold empty text, which Hop compares as null. */
  public boolean mayBeEmpty(HopField field) {
    return field.type().type() == Type.TEXT && EmptyText.mayReach(port, field.name());
  }

  /** Returns a field's {@link HopField#key}, or just the field where that is the same. */
  public String comparable(HopField field) {
    return !field.type().isPlainText() || mayBeEmpty(field)
        ? field.key()
        : field.ordering().key(field.sql());
  }

  /** Returns the names of the fields. */
  public List<String> names() {
    return fields().stream().map(HopField::name).toList();
  }

  /** Returns the name that Hop gives a new field: the wanted one or, if that is taken, name_1. */
  public String freeName(String wanted) {
    return freeName(wanted, names());
  }

  /** Like {@link #freeName(String)}, among some names. */
  public static String freeName(String wanted, Collection<String> taken) {
    String name = wanted;
    for (int number = 1; taken.stream().anyMatch(name::equalsIgnoreCase); number++) {
      name = wanted + "_" + number;
    }
    return name;
  }

  /**
   * Adds a native transform that reads these rows. Its text is literal unless it is {@link Live}.
   */
  public Rows then(String type, Map<String, ?> settings) {
    return flow.add(type, settings, Map.of(Step.MAIN, List.of(this)));
  }

  /** Returns another output of the transform that gives these rows, such as {@code rejected}. */
  public Rows output(String name) {
    return new Rows(flow, new Step.Port(port.step(), name), Map.of());
  }

  /** Sets a key, such as {@code partition-by}, on the transform that gives these rows. */
  public Rows key(String key, Object value) {
    port.step().keys.put(key, value);
    return this;
  }

  /** Returns the same rows, with Hop's types and formats for some of their fields. */
  public Rows describe(Collection<HopField> some) {
    Map<String, HopField> more = new HashMap<>(described);
    some.forEach(
        field ->
            more.put(field.name(), field.origin().isEmpty() ? field.madeBy(flow.name()) : field));
    return new Rows(flow, port, more);
  }

  /** Adds or replaces fields, each with an expression that may use those before it. */
  public Rows calculate(Map<HopField, String> expressions) {
    Map<String, String> named = new LinkedHashMap<>();
    expressions.forEach((field, expression) -> named.put(field.name(), expression));
    return named.isEmpty()
        ? this
        : then("calculate", with("fields", named)).describe(expressions.keySet());
  }

  /** Keeps some fields, in the given order. */
  public Rows keep(List<String> names) {
    return names.equals(names())
        ? this
        : names.isEmpty() ? drop(names()) : then("select", with("fields", names));
  }

  /** Leaves some fields out. */
  public Rows drop(Collection<String> names) {
    return names.isEmpty() ? this : then("select", with("drop", List.copyOf(names)));
  }

  /** Gives only the given fields, each from the one with some name. */
  public Rows select(Map<HopField, String> sources) {
    List<Object> items = new ArrayList<>();
    sources.forEach(
        (field, source) ->
            items.add(
                field.name().equals(source) ? source : with("field", source, "as", field.name())));
    return (items.equals(names())
            ? this
            : items.isEmpty() ? drop(names()) : then("select", with("fields", items)))
        .describe(sources.keySet());
  }

  /** Returns these rows, for the steps of another transform to read. */
  Rows in(Flow other) {
    return new Rows(other, port, described);
  }
}
