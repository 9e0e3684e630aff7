package dev.millrace.engine.settings;

import dev.millrace.api.data.Type;
import dev.millrace.api.settings.Code;
import dev.millrace.api.settings.Constant;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Inline;
import dev.millrace.api.settings.Shorthand;
import dev.millrace.api.settings.Tree;
import dev.millrace.engine.yaml.Node;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Constructor;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a setting accepts, read from the Java type that it is bound to. */
public sealed interface Shape {
  /** The shapes of records, since a workflow binds thousands. */
  ClassValue<Group> KNOWN =
      new ClassValue<>() {
        @Override
        protected Group computeValue(Class<?> type) {
          return group(type, List.of());
        }
      };

  /** A single value. */
  record Single(ScalarKind kind) implements Shape {}

  /** One of an enum's constants, by the names that users write. */
  record Choice(Map<String, Object> constants) implements Shape {}

  /** A {@link Constant}: a plain value, or a type and a value. */
  record AnyValue() implements Shape {
    record TypedValue(
        @Doc("The value's type.") Type type,
        @Doc("The value, or nothing for null.") @Nullable String value) {}

    /** The form that names its type. */
    public static final Group TYPED = Shape.ofRecord(TypedValue.class);
  }

  /** A {@link Code}: text into which parameters go only as plain names or numbers. */
  record Program() implements Shape {}

  /** A {@link Tree}: maps, lists and single values, to any depth. */
  record Nested() implements Shape {}

  /** A {@link Node}, kept as it is. */
  record Unbound() implements Shape {}

  /** A list, or one item in place of a list. */
  record ListOf(Shape item, boolean takesNulls) implements Shape {}

  /** A map whose keys the user chooses. */
  record MapOf(Shape value) implements Shape {}

  /**
   * A record: a map with fixed keys.
   *
   * @param inlined the components that are {@link Inline}, by their indexes
   */
  record Group(Constructor<?> constructor, List<Setting> settings, Map<Integer, Group> inlined)
      implements Shape {
    /** Returns the setting that a single value stands for, if there is one. */
    public Optional<Setting> shorthand() {
      return settings.stream().filter(Setting::shorthand).findFirst();
    }
  }

  /** One component of a record, or of a record that is {@link Inline} in it. */
  record Setting(
      String name,
      Shape shape,
      boolean nullable,
      @Nullable String defaultValue,
      boolean shorthand,
      String description,
      RecordComponent component) {
    public boolean isRequired() {
      return !nullable && defaultValue == null;
    }
  }

  /**
   * Returns the shape of a settings record.
   *
   * @throws IllegalArgumentException if a component has a type that settings cannot have
   */
  static Group ofRecord(Class<?> type) {
    return KNOWN.get(type);
  }

  private static Group group(Class<?> type, List<Class<?>> outer) {
    if (outer.contains(type)) {
      throw new IllegalArgumentException("the settings record " + type.getName() + " holds itself");
    }
    List<Class<?>> path = new ArrayList<>(outer);
    path.add(type);
    List<Setting> settings = new ArrayList<>();
    Map<Integer, Group> inlined = new HashMap<>();
    RecordComponent[] components = type.getRecordComponents();
    for (int i = 0; i < components.length; i++) {
      RecordComponent component = components[i];
      if (component.isAnnotationPresent(Inline.class)) {
        if (!component.getType().isRecord()) {
          throw new IllegalArgumentException("only a record can be inline: " + component);
        }
        Group inner = group(component.getType(), path);
        inlined.put(i, inner);
        settings.addAll(inner.settings());
        continue;
      }
      Default defaultValue = component.getAnnotation(Default.class);
      Doc doc = component.getAnnotation(Doc.class);
      AnnotatedType annotated = component.getAnnotatedType();
      settings.add(
          new Setting(
              hyphenated(component.getName()),
              of(annotated, path),
              annotated.isAnnotationPresent(Nullable.class) && !component.getType().isPrimitive(),
              defaultValue == null ? null : defaultValue.value(),
              component.isAnnotationPresent(Shorthand.class),
              doc == null ? "" : doc.value(),
              component));
    }
    if (settings.stream().map(Setting::name).distinct().count() < settings.size()) {
      throw new IllegalArgumentException(
          "two settings of " + type.getName() + " have the same name");
    }
    try {
      Constructor<?> constructor =
          type.getDeclaredConstructor(
              Stream.of(components).map(RecordComponent::getType).toArray(Class[]::new));
      constructor.setAccessible(true);
      return new Group(constructor, settings, inlined);
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException("every record has such a constructor", e);
    }
  }

  private static Shape of(AnnotatedType annotated, List<Class<?>> outer) {
    java.lang.reflect.Type type = annotated.getType();
    if (annotated instanceof AnnotatedParameterizedType generic
        && type instanceof ParameterizedType parameterized) {
      AnnotatedType[] arguments = generic.getAnnotatedActualTypeArguments();
      if (parameterized.getRawType().equals(List.class)) {
        return new ListOf(
            of(arguments[0], outer), arguments[0].isAnnotationPresent(Nullable.class));
      }
      if (parameterized.getRawType().equals(Map.class)
          && arguments[0].getType().equals(String.class)) {
        return new MapOf(of(arguments[1], outer));
      }
    } else if (type instanceof Class<?> plain) {
      Optional<ScalarKind> scalar = ScalarKind.of(plain);
      if (scalar.isPresent()) {
        return new Single(scalar.get());
      } else if (plain == Constant.class) {
        return new AnyValue();
      } else if (plain == Code.class) {
        return new Program();
      } else if (plain == Tree.class) {
        return new Nested();
      } else if (plain == Node.class) {
        return new Unbound();
      } else if (plain.isRecord()) {
        return group(plain, outer);
      } else if (plain.isEnum()) {
        return choice(plain);
      }
    }
    throw new IllegalArgumentException("a setting cannot be of the type " + type.getTypeName());
  }

  /** Returns the shape of an enum. */
  static Choice choice(Class<?> type) {
    Map<String, Object> constants = new LinkedHashMap<>();
    for (Object constant : type.getEnumConstants()) {
      constants.put(
          ((Enum<?>) constant).name().toLowerCase(Locale.ROOT).replace('_', '-'), constant);
    }
    return new Choice(constants);
  }

  private static String hyphenated(String camelCase) {
    StringBuilder name = new StringBuilder();
    for (int i = 0; i < camelCase.length(); i++) {
      char letter = camelCase.charAt(i);
      name.append(Character.isUpperCase(letter) ? "-" : "").append(Character.toLowerCase(letter));
    }
    // A component named for_ is the setting for, which Java would not take as a name.
    return name.toString().replaceFirst("_$", "");
  }
}
