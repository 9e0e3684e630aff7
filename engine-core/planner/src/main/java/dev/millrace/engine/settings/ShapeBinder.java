package dev.millrace.engine.settings;

import dev.millrace.api.Refusal;
import dev.millrace.api.data.Type;
import dev.millrace.api.settings.Argument;
import dev.millrace.api.settings.Code;
import dev.millrace.api.settings.Constant;
import dev.millrace.api.settings.Secret;
import dev.millrace.api.settings.Tree;
import dev.millrace.engine.settings.TextFiller.Into;
import dev.millrace.engine.yaml.Node;
import dev.millrace.engine.yaml.Problems;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Walks a node along its {@link Shape}, and makes the record, list or map that it stands for. */
final class ShapeBinder {
  private static final String KEY = "key";
  private static final String SETTING = "setting";

  /** The settings that say where data is, though they are no paths. */
  private static final List<String> PLACES = List.of("url", "connection", "table", "schema");

  private final Binder binder;
  private final Parameters parameters;

  ShapeBinder(Binder binder) {
    this.binder = binder;
    parameters = binder.parameters();
  }

  private ShapeBinder with(Parameters other) {
    return new ShapeBinder(binder.with(other));
  }

  Record settings(Node node, Class<?> type) throws Invalid {
    return (Record) record(node, Shape.ofRecord(type), SETTING);
  }

  <R> R keys(Node node, Class<R> type) throws Invalid {
    return type.cast(record(node, Shape.ofRecord(type), KEY));
  }

  /** Returns the items of a list that is the value for a parameter. */
  List<Argument> arguments(Node node, String name) throws Invalid {
    List<Argument> items = new ArrayList<>();
    for (Object item :
        list(node, new Shape.ListOf(new Shape.Single(ScalarKind.ARGUMENT), false), name)) {
      items.add((Argument) item);
    }
    return items;
  }

  private Object record(Node node, Shape.Group shape, String noun) throws Invalid {
    Map<String, Node.Entry> entries = entries(node, shape, noun);
    List<String> names = shape.settings().stream().map(Shape.Setting::name).toList();
    entries.forEach(
        (key, entry) -> {
          if (!names.contains(key)) {
            binder.report(
                entry.key(),
                "unknown " + noun + " \"" + key + "\"; " + Refusal.suggest(key, names));
          }
        });
    @Nullable Object[] arguments = new Object[names.size()];
    boolean valid = true;
    int unknowns = parameters.unknownsUsed();
    for (int i = 0; i < arguments.length; i++) {
      Shape.Setting setting = shape.settings().get(i);
      try {
        int before = parameters.unknownsUsed();
        arguments[i] = setting(entries.get(setting.name()), setting, node, noun);
        if (noun.equals(KEY) && parameters.unknownsUsed() > before) {
          throw new Invalid();
        }
      } catch (Invalid e) {
        boolean passable = noun.equals(KEY) && !setting.isRequired();
        arguments[i] = passable ? setting(null, setting, node, noun) : null;
        valid &= passable;
      }
    }
    if (!valid) {
      throw new Invalid();
    }
    // What a record makes of a placeholder says nothing about the file.
    ShapeBinder judge =
        parameters.unknownsUsed() > unknowns && !noun.equals(KEY)
            ? new ShapeBinder(binder.reportingTo(new Problems()))
            : this;
    return judge.construct(shape, Arrays.asList(arguments).iterator(), node);
  }

  private Object construct(Shape.Group shape, Iterator<@Nullable Object> values, Node node)
      throws Invalid {
    @Nullable Object[] arguments = new Object[shape.constructor().getParameterCount()];
    for (int i = 0; i < arguments.length; i++) {
      Shape.Group inner = shape.inlined().get(i);
      arguments[i] = inner == null ? values.next() : construct(inner, values, node);
    }
    try {
      return shape.constructor().newInstance(arguments);
    } catch (ReflectiveOperationException e) {
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      if (cause instanceof Refusal refusal) {
        throw binder.report(refusal, node);
      }
      boolean meant = cause instanceof IllegalArgumentException && cause.getMessage() != null;
      throw binder.report(node, meant ? "" + cause.getMessage() : "the plugin failed: " + cause);
    }
  }

  private Map<String, Node.Entry> entries(Node node, Shape.Group shape, String noun)
      throws Invalid {
    Optional<Shape.Setting> shorthand = shape.shorthand();
    if (node instanceof Node.Scalar scalar && shorthand.isPresent()) {
      return Map.of(shorthand.get().name(), new Node.Entry(scalar, scalar));
    }
    return binder.mapping(node, "the " + noun + "s").entries();
  }

  private @Nullable Object setting(
      Node.@Nullable Entry entry, Shape.Setting setting, Node record, String noun) throws Invalid {
    Node given = entry == null ? null : entry.value();
    if (given != null && !given.isNull()) {
      return value(given, setting.shape(), setting.name());
    }
    // Alone, null leaves a setting out, but nobody writes NULL for that.
    if (given != null && isWord(given, setting.shape()) && given.find("NULL").isPresent()) {
      return value(
          new Node.Sequence(List.of(given), given.place()), setting.shape(), setting.name());
    }
    String fallback = setting.defaultValue();
    if (fallback != null) {
      boolean empty = fallback.equals("[]") || fallback.equals("{}");
      Node.Kind kind = empty ? Node.Kind.NULL : Node.Kind.TEXT;
      return value(
          new Node.Scalar(fallback, kind, record.place()), setting.shape(), setting.name());
    }
    if (setting.nullable()) {
      return null;
    }
    throw entry == null
        ? binder.report(record, "the " + noun + " \"" + setting.name() + "\" is required")
        : binder.report(entry.key(), "the " + noun + " \"" + setting.name() + "\" needs a value");
  }

  private Object value(Node node, Shape shape, String name) throws Invalid {
    if (shape instanceof Shape.Single single) {
      return single(node, single.kind(), name, false);
    } else if (shape instanceof Shape.Choice choice) {
      return binder.choice(node, choice, name);
    } else if (shape instanceof Shape.Program) {
      return binder.code(node, name);
    } else if (shape instanceof Shape.ListOf list) {
      return list(node, list, name);
    } else if (shape instanceof Shape.MapOf map) {
      return map(node, map.value(), name);
    } else if (shape instanceof Shape.Group group) {
      return record(node, group, SETTING);
    } else if (shape instanceof Shape.Nested) {
      return tree(node, name);
    }
    return shape instanceof Shape.AnyValue ? constant(node, name) : node;
  }

  private Object single(Node node, ScalarKind kind, String name, boolean inMap) throws Invalid {
    if (kind == ScalarKind.ARGUMENT && inMap) {
      return binder.value(node, name);
    }
    Argument value =
        switch (kind) {
          case ARGUMENT -> binder.argument(node, name, Into.TEXT);
          case HTML -> binder.filled(node, name, Into.HTML);
          case TEXT, LOCATION, SECRET -> binder.filled(node, name, Into.TEXT);
          default -> binder.text(node, name);
        };
    String written = ((Node.Scalar) node).text();
    switch (kind) {
      case SECRET ->
          binder.secrets().addSecret(written, value, !inMap || Secret.isSuggestedBy(name));
      case ARGUMENT -> binder.secrets().addParameter(name, written);
      default -> binder.secrets().addSetting(written, value);
    }
    if (kind == ScalarKind.LOCATION
        || (kind == ScalarKind.TEXT && !inMap && PLACES.contains(name))) {
      binder.secrets().sources().addPlace(value);
    }
    return binder.converted(node, name, value.text(), () -> kind.read(value));
  }

  private List<@Nullable Object> list(Node node, Shape.ListOf list, String name) throws Invalid {
    List<Node> items = node.isNull() ? List.of() : node.asList();
    List<@Nullable Object> values = new ArrayList<>();
    boolean valid = true;
    for (Node each : items) {
      Node item =
          isWord(each, list) ? new Node.Scalar(((Node.Scalar) each).text(), each.place()) : each;
      try {
        // In a list of lists, a parameter's list is one of those.
        List<Parameters> spread =
            list.item() instanceof Shape.ListOf
                ? null
                : parameters.filler().spread(item, binder.folder());
        if (spread == null) {
          values.add(list.takesNulls() && each.isNull() ? null : value(item, list.item(), name));
          continue;
        }
        for (Parameters one : spread) {
          values.add(with(one).value(item, list.item(), name));
        }
      } catch (Invalid reported) {
        // The other items may have mistakes too.
        valid = false;
      }
    }
    if (!valid) {
      throw new Invalid();
    }
    return Collections.unmodifiableList(values);
  }

  /**
   * Returns whether what YAML takes for null is an item of a list of words, as in {@code [NULL]}.
   */
  private static boolean isWord(Node node, Shape shape) {
    return shape instanceof Shape.ListOf list
        && list.item() instanceof Shape.Single item
        && (item.kind() == ScalarKind.TEXT || item.kind() == ScalarKind.ARGUMENT)
        && node.isNull()
        && node instanceof Node.Scalar word
        && !word.text().isEmpty();
  }

  private Map<String, Object> map(Node node, Shape shape, String name) throws Invalid {
    Collection<Node.Entry> entries = binder.mapping(node, name).entries().values();
    Map<String, Object> values = new LinkedHashMap<>();
    for (Node.Entry entry : entries) {
      Argument filled = parameters.filler().fill(entry.key(), binder.folder(), Into.TEXT);
      if (!filled.known()) {
        parameters.noteUnknown();
        throw new Invalid();
      }
      String key = filled.text();
      if (values.containsKey(key)) {
        throw binder.report(
            entry.key(), "duplicate key \"" + key + "\" once parameters are filled in");
      }
      try {
        Object value =
            shape instanceof Shape.Single single
                ? single(entry.value(), single.kind(), key, true)
                : value(entry.value(), shape, key);
        values.put(key, value);
        if (value instanceof Code code) {
          binder.secrets().addInputs(key, code.mentions());
        }
      } catch (Invalid reported) {
        // The other entries may have mistakes too.
      }
    }
    if (values.size() < entries.size()) {
      throw new Invalid();
    }
    return Collections.unmodifiableMap(values);
  }

  private Tree tree(Node node, String name) throws Invalid {
    if (node instanceof Node.Mapping) {
      Map<String, Tree> entries = new LinkedHashMap<>();
      map(node, new Shape.Nested(), name).forEach((key, value) -> entries.put(key, (Tree) value));
      return new Tree.Mapping(Collections.unmodifiableMap(entries));
    } else if (node instanceof Node.Sequence list) {
      List<Tree> items = new ArrayList<>();
      for (Node item : list.items()) {
        items.add(tree(item, name));
      }
      return new Tree.Sequence(List.copyOf(items));
    }
    List<Parameters> spread = parameters.filler().spread(node, binder.folder());
    if (spread != null) {
      List<Tree> items = new ArrayList<>();
      for (Parameters one : spread) {
        items.add(with(one).tree(node, name));
      }
      return new Tree.Sequence(List.copyOf(items));
    }
    Node.Scalar scalar = (Node.Scalar) node;
    if (scalar.isNull() && scalar.text().isEmpty()) {
      throw binder.report(
          node,
          "\"%s\" has no value; write null, or if {%1$s} is text, put it in quotes"
              .formatted(name));
    }
    return switch (scalar.kind()) {
      case NULL -> new Tree.Scalar(null);
      case BOOLEAN -> new Tree.Scalar(single(node, ScalarKind.BOOLEAN, name, true));
      case INTEGER, FLOAT -> new Tree.Scalar(single(node, ScalarKind.DECIMAL, name, true));
      case TEXT -> {
        Argument value = binder.filled(node, name, Into.TEXT);
        binder.secrets().addSetting(scalar.text(), value);
        yield new Tree.Scalar(value.text(), value.origin());
      }
    };
  }

  private Constant constant(Node node, String name) throws Invalid {
    if (node instanceof Node.Mapping) {
      Shape.AnyValue.TypedValue typed = keys(node, Shape.AnyValue.TypedValue.class);
      String text = typed.value();
      return new Constant(
          typed.type(),
          text == null ? null : binder.converted(node, name, text, () -> typed.type().parse(text)));
    }
    if (node.isNull()) {
      return new Constant(Type.TEXT, null);
    }
    String text = binder.filled(node, name, Into.TEXT).text();
    Supplier<Object> reader =
        switch (((Node.Scalar) node).kind()) {
          case BOOLEAN -> () -> Type.BOOLEAN.parse(text);
          case INTEGER -> () -> ScalarKind.integer(text);
          case FLOAT -> () -> ScalarKind.plainNumber(text);
          case TEXT, NULL -> () -> text;
        };
    Object value = binder.converted(node, name, text, reader);
    return new Constant(Type.of(value.getClass()), value);
  }
}
