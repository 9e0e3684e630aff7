package dev.millrace.engine.settings;

import dev.millrace.api.Refusal;
import dev.millrace.api.data.Type;
import dev.millrace.api.file.Location;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Argument;
import dev.millrace.api.settings.Code;
import dev.millrace.api.settings.Constant;
import dev.millrace.api.settings.Secret;
import dev.millrace.api.settings.Tree;
import dev.millrace.engine.plan.Place;
import dev.millrace.engine.settings.TextFiller.Into;
import dev.millrace.engine.yaml.Node;
import dev.millrace.engine.yaml.Problems;
import java.nio.file.Path;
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

/**
 * Makes records from YAML. It goes on after a mistake, so that each is reported at its line.
 *
 * @param folder where relative paths start
 * @param prefix stands before each message
 */
public record Binder(Parameters parameters, Path folder, Problems problems, String prefix) {
  private static final String KEY = "key";
  private static final String SETTING = "setting";

  /** The settings that say where data is, though they are no paths. */
  private static final List<String> PLACES = List.of("url", "connection", "table", "schema");

  public Binder(Parameters parameters, Problems problems) {
    this(parameters, parameters.folder(), problems, "");
  }

  /** Returns one with no parameters yet, for a file whose relative paths start in a folder. */
  public static Binder forFolder(Path folder, Secrets secrets, Problems problems) {
    return new Binder(new Parameters(folder, secrets, problems), problems);
  }

  /** Returns a binder whose messages start with the name of a transform. */
  public Binder about(String name) {
    return new Binder(parameters, folder, problems, name + ": ");
  }

  /** Returns a binder with the same parameters, for a file in another folder. */
  public Binder in(Path other) {
    return new Binder(parameters, other, problems, prefix);
  }

  /** Returns a binder like this one, whose reports go elsewhere. */
  public Binder reportingTo(Problems other) {
    return new Binder(parameters, folder, other, prefix);
  }

  /** Returns a binder like this one, which also sees what only a file's connections can. */
  public Binder forConnections() {
    return with(parameters.forConnections());
  }

  private Binder with(Parameters other) {
    return new Binder(other, folder, problems, prefix);
  }

  public Secrets secrets() {
    return parameters.secrets();
  }

  /** Returns a plugin's settings record. */
  public Record settings(Node node, Class<?> type) throws Invalid {
    return (Record) record(node, Shape.ofRecord(type), SETTING);
  }

  /**
   * Returns a record of the file's own keys. A bad optional one counts as left out, and hides no
   * other problem.
   */
  public <R> R keys(Node node, Class<R> type) throws Invalid {
    return type.cast(record(node, Shape.ofRecord(type), KEY));
  }

  private Object record(Node node, Shape.Group shape, String noun) throws Invalid {
    Map<String, Node.Entry> entries = entries(node, shape, noun);
    List<String> names = shape.settings().stream().map(Shape.Setting::name).toList();
    entries.forEach(
        (key, entry) -> {
          if (!names.contains(key)) {
            report(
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
    Binder judge =
        parameters.unknownsUsed() > unknowns && !noun.equals(KEY)
            ? reportingTo(new Problems())
            : this;
    return judge.construct(shape, Arrays.asList(arguments).iterator(), node);
  }

  /** Returns a single value with its parameters filled in, if they are known. */
  public Argument text(Node node, String name) throws Invalid {
    Argument value = filled(node, name, Into.TEXT);
    if (!value.known()) {
      throw new Invalid();
    }
    return value;
  }

  /** Returns the value for a parameter: one value or a list, which may not be known yet. */
  public Argument value(Node node, String name) throws Invalid {
    if (node instanceof Node.Sequence) {
      List<Argument> items = new ArrayList<>();
      for (Object item :
          list(node, new Shape.ListOf(new Shape.Single(ScalarKind.ARGUMENT), false), name)) {
        items.add((Argument) item);
      }
      return ListValue.of(items, folder);
    } else if (node instanceof Node.Scalar scalar) {
      secrets().addParameter(name, scalar.text());
    }
    return argument(node, name, Into.PARAMETER);
  }

  /** Like {@link #text}, for a path. */
  public Location location(Node node, String name) throws Invalid {
    Argument value = text(node, name);
    return (Location) converted(node, name, value.text(), () -> ScalarKind.LOCATION.read(value));
  }

  /** Returns a single value, which may hold a placeholder. */
  private Argument filled(Node node, String name, Into into) throws Invalid {
    Argument value = argument(node, name, into);
    if (!value.known()) {
      parameters.noteUnknown();
    }
    return value;
  }

  private Argument argument(Node node, String name, Into into) throws Invalid {
    if (node instanceof Node.Scalar scalar && !scalar.isNull()) {
      return parameters.filler().fill(scalar, folder, into);
    }
    throw report(node, name + " takes one value, not " + node.describe());
  }

  /** Returns a map, which is empty where the user gave nothing. */
  public Node.Mapping mapping(Node node, String name) throws Invalid {
    if (node instanceof Node.Mapping mapping) {
      return mapping;
    }
    if (node.isNull()) {
      return new Node.Mapping(Map.of(), node.place());
    }
    // The text is not quoted, since it may be PASSWORD=... or a header with a token.
    String found = node instanceof Node.Scalar ? "a single value" : node.describe();
    throw report(node, name + " must be a map, {name: value}, not " + found);
  }

  /** Returns the map under a key, placed at the line of that key. */
  public Node.Mapping mapping(Node.Entry entry, String name) throws Invalid {
    return new Node.Mapping(mapping(entry.value(), name).entries(), entry.key().place());
  }

  /** Reports a refusal at the line of its subject within a node, or else at that of the node. */
  public Invalid report(Refusal refusal, Node within) {
    Optional<Node> subject = Optional.ofNullable(refusal.subject()).flatMap(within::find);
    return report(subject.orElse(within), String.valueOf(refusal.getMessage()));
  }

  /** Reports a problem, and returns what to throw if the caller cannot go on. */
  public Invalid report(Place place, String message) {
    problems.add(place, prefix + message);
    return new Invalid();
  }

  public Invalid report(Node node, String message) {
    return report(node.place(), message);
  }

  private Map<String, Node.Entry> entries(Node node, Shape.Group shape, String noun)
      throws Invalid {
    Optional<Shape.Setting> shorthand = shape.shorthand();
    if (node instanceof Node.Scalar scalar && shorthand.isPresent()) {
      return Map.of(shorthand.get().name(), new Node.Entry(scalar, scalar));
    }
    return mapping(node, "the " + noun + "s").entries();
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
        ? report(record, "the " + noun + " \"" + setting.name() + "\" is required")
        : report(entry.key(), "the " + noun + " \"" + setting.name() + "\" needs a value");
  }

  private Object value(Node node, Shape shape, String name) throws Invalid {
    if (shape instanceof Shape.Single single) {
      return single(node, single.kind(), name, false);
    } else if (shape instanceof Shape.Choice choice) {
      return choice(node, choice, name);
    } else if (shape instanceof Shape.Program) {
      return code(node, name);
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
      return value(node, name);
    }
    Argument value =
        switch (kind) {
          case ARGUMENT -> argument(node, name, Into.TEXT);
          case HTML -> filled(node, name, Into.HTML);
          case TEXT, LOCATION, SECRET -> filled(node, name, Into.TEXT);
          default -> text(node, name);
        };
    String written = ((Node.Scalar) node).text();
    switch (kind) {
      case SECRET -> secrets().addSecret(written, value, !inMap || Secret.isSuggestedBy(name));
      case ARGUMENT -> secrets().addParameter(name, written);
      default -> secrets().addSetting(written, value);
    }
    if (kind == ScalarKind.LOCATION
        || (kind == ScalarKind.TEXT && !inMap && PLACES.contains(name))) {
      secrets().sources().addPlace(value);
    }
    return converted(node, name, value.text(), () -> kind.read(value));
  }

  /** Returns an expression, a query or a script. */
  public Code code(Node node, String name) throws Invalid {
    // In a map of expressions, YAML's null is the language's too.
    if (node instanceof Node.Scalar scalar && !scalar.text().isEmpty()) {
      return parameters.fillCode(scalar, folder);
    }
    throw report(node, name + " takes an expression or script as text, not " + node.describe());
  }

  /** Returns one of an enum's constants. */
  public <E extends Enum<E>> E choice(Node node, Class<E> type, String name) throws Invalid {
    return type.cast(choice(node, Shape.choice(type), name));
  }

  private Object choice(Node node, Shape.Choice choice, String name) throws Invalid {
    String text = text(node, name).text();
    Object constant = choice.constants().get(text);
    if (constant == null) {
      String advice = Refusal.suggest(text, choice.constants().keySet());
      throw report(
          node, name + " cannot be " + Failure.quote(secrets().masked(text)) + "; " + advice);
    }
    return constant;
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
            list.item() instanceof Shape.ListOf ? null : parameters.spread(item, folder);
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
    Collection<Node.Entry> entries = mapping(node, name).entries().values();
    Map<String, Object> values = new LinkedHashMap<>();
    for (Node.Entry entry : entries) {
      Argument filled = parameters.filler().fill(entry.key(), folder, Into.TEXT);
      if (!filled.known()) {
        parameters.noteUnknown();
        throw new Invalid();
      }
      String key = filled.text();
      if (values.containsKey(key)) {
        throw report(entry.key(), "duplicate key \"" + key + "\" once parameters are filled in");
      }
      try {
        Object value =
            shape instanceof Shape.Single single
                ? single(entry.value(), single.kind(), key, true)
                : value(entry.value(), shape, key);
        values.put(key, value);
        if (value instanceof Code code) {
          secrets().addInputs(key, code.mentions());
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
    List<Parameters> spread = parameters.spread(node, folder);
    if (spread != null) {
      List<Tree> items = new ArrayList<>();
      for (Parameters one : spread) {
        items.add(with(one).tree(node, name));
      }
      return new Tree.Sequence(List.copyOf(items));
    }
    Node.Scalar scalar = (Node.Scalar) node;
    if (scalar.isNull() && scalar.text().isEmpty()) {
      throw report(
          node,
          "\"%s\" has no value; write null, or if {%1$s} is text, put it in quotes"
              .formatted(name));
    }
    return switch (scalar.kind()) {
      case NULL -> new Tree.Scalar(null);
      case BOOLEAN -> new Tree.Scalar(single(node, ScalarKind.BOOLEAN, name, true));
      case INTEGER, FLOAT -> new Tree.Scalar(single(node, ScalarKind.DECIMAL, name, true));
      case TEXT -> {
        Argument value = filled(node, name, Into.TEXT);
        secrets().addSetting(scalar.text(), value);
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
          text == null ? null : converted(node, name, text, () -> typed.type().parse(text)));
    }
    if (node.isNull()) {
      return new Constant(Type.TEXT, null);
    }
    String text = filled(node, name, Into.TEXT).text();
    Supplier<Object> reader =
        switch (((Node.Scalar) node).kind()) {
          case BOOLEAN -> () -> Type.BOOLEAN.parse(text);
          case INTEGER -> () -> ScalarKind.integer(text);
          case FLOAT -> () -> ScalarKind.plainNumber(text);
          case TEXT, NULL -> () -> text;
        };
    Object value = converted(node, name, text, reader);
    return new Constant(Type.of(value.getClass()), value);
  }

  private Object converted(Node node, String name, String text, Supplier<Object> conversion)
      throws Invalid {
    try {
      return conversion.get();
    } catch (Refusal refusal) {
      throw report(node, name + ": " + refusal.getMessage());
    } catch (IllegalArgumentException e) {
      throw report(
          node, name + ": " + Failure.quote(secrets().masked(text)) + " is " + e.getMessage());
    }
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
        throw report(refusal, node);
      }
      boolean meant = cause instanceof IllegalArgumentException && cause.getMessage() != null;
      throw report(node, meant ? "" + cause.getMessage() : "the plugin failed: " + cause);
    }
  }
}
