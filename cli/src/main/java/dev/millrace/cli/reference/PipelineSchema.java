package dev.millrace.cli.reference;

import static dev.millrace.engine.metrics.Json.object;

import dev.millrace.api.Ports;
import dev.millrace.api.foreign.TranslatedNames;
import dev.millrace.api.settings.CodeLanguage;
import dev.millrace.api.settings.FieldsOf;
import dev.millrace.cli.serve.ScheduleKeys;
import dev.millrace.cli.tests.TestKeys;
import dev.millrace.engine.definition.ActionKeys;
import dev.millrace.engine.definition.PipelineKeys;
import dev.millrace.engine.definition.ProjectKeys;
import dev.millrace.engine.definition.TransformKeys;
import dev.millrace.engine.definition.WorkflowKeys;
import dev.millrace.engine.metrics.Json;
import dev.millrace.engine.plan.Copies;
import dev.millrace.engine.plan.Send;
import dev.millrace.engine.plugin.Listing;
import dev.millrace.engine.settings.ScalarKind;
import dev.millrace.engine.settings.SecretSource;
import dev.millrace.engine.settings.Shape;
import java.lang.reflect.RecordComponent;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * A JSON Schema for pipeline and workflow files, in draft 7, which is the one that editors know
 * best.
 */
public final class PipelineSchema {
  private static final List<String> SCALAR = List.of("string", "number", "boolean");
  private static final Map<String, Object> PARAMETER =
      object("type", "string", "pattern", "\\$\\{");
  private static final Map<String, Object> NOTHING = object("type", "null");
  private static final Map<String, Object> LIST =
      object("type", "array", "items", object("type", SCALAR));

  /** Picks the types that are valid, but named only by a pattern, which no editor suggests. */
  private final Predicate<String> unsuggested;

  private PipelineSchema(Predicate<String> unsuggested) {
    this.unsuggested = unsuggested;
  }

  /** Returns one that names every type, as the studio needs it. */
  public static String of(Listing listing) {
    return new PipelineSchema(type -> false).text(listing);
  }

  /** Returns one from which an editor suggests none of the types that are for translations. */
  public static String forEditors(Listing listing) {
    return new PipelineSchema(TranslatedNames::includes).text(listing);
  }

  private String text(Listing listing) {
    Map<String, Object> names =
        anyOf(object("type", SCALAR), object("type", "array", "items", object("type", SCALAR)));
    Map<String, Object> copies =
        anyOf(
            object("type", "integer", "minimum", 1, "maximum", Copies.MOST),
            object("const", TransformKeys.AUTO),
            PARAMETER);
    Map<String, Object> maxErrors =
        anyOf(
            object(
                "type", List.of("integer", "string"), "minimum", 0, "pattern", "^[0-9.]+( ?%)?$"),
            PARAMETER);
    Map<String, Object> send = schema(Shape.choice(Send.class));
    Map<String, Object> transform =
        step(
            TransformKeys.class,
            listing.transforms(),
            Map.of(
                "from",
                anyOf(names, mapOf(names)),
                "copies",
                copies,
                "max-errors",
                maxErrors,
                "send",
                anyOf(send, mapOf(send))));
    Map<String, Object> action = step(ActionKeys.class, listing.actions(), Map.of());
    action.remove("required");
    action.put(
        "oneOf",
        List.of(
            object("required", List.of("type")), object("required", List.of(ActionKeys.PARALLEL))));
    return Json.indented(
        object(
            "$schema",
            "http://json-schema.org/draft-07/schema#",
            "definitions",
            object("transform", transform, "action", action),
            "title",
            "Millrace pipeline or workflow",
            "if",
            object("required", List.of("actions")),
            "then",
            file(WorkflowKeys.class, "actions", "action"),
            "else",
            object(
                "if",
                object("required", List.of("tests")),
                "then",
                schema(Shape.ofRecord(TestKeys.class)),
                "else",
                object(
                    "if",
                    anyOf(
                        object("required", List.of("environments")),
                        object("required", List.of("schedules"))),
                    "then",
                    project(),
                    "else",
                    file(PipelineKeys.class, "transforms", "transform")))));
  }

  private static Map<String, Object> project() {
    Map<String, Object> environment =
        group(
            Shape.ofRecord(ProjectKeys.EnvironmentKeys.class),
            Map.of(
                "parameters", parameters(),
                "secrets", mapOf(schema(Shape.ofRecord(SecretSource.class)))));
    Map<String, Object> schedule =
        group(Shape.ofRecord(ScheduleKeys.class), Map.of("parameters", parameters()));
    schedule.put(
        "oneOf",
        List.of(object("required", List.of("cron")), object("required", List.of("files"))));
    return group(
        Shape.ofRecord(ProjectKeys.class),
        Map.of(
            "environments", mapOf(anyOf(environment, NOTHING)),
            "schedules", anyOf(mapOf(schedule), NOTHING)));
  }

  private static Map<String, Object> parameters() {
    return anyOf(mapOf(anyOf(object("type", SCALAR), NOTHING, LIST)), NOTHING);
  }

  private static Map<String, Object> file(Class<?> keys, String steps, String step) {
    return group(
        Shape.ofRecord(keys),
        Map.of("parameters", parameters(), steps, mapOf(object("$ref", "#/definitions/" + step))));
  }

  /** Returns the schema of a transform or an action, whose type decides what goes under with. */
  private Map<String, Object> step(
      Class<?> keys, List<Listing.Usable> types, Map<String, Map<String, Object>> special) {
    Map<String, Map<String, Object>> all = new HashMap<>(special);
    all.put("type", anyOf(object("oneOf", types.stream().map(this::named).toList()), PARAMETER));
    Map<String, Object> step = group(Shape.ofRecord(keys), all);
    step.put("allOf", types.stream().map(this::settingsOf).toList());
    return step;
  }

  private Map<String, Object> nameOf(Listing.Usable type) {
    return unsuggested.test(type.type())
        ? object("type", "string", "pattern", "^" + type.type() + "$")
        : object("const", type.type());
  }

  private Map<String, Object> named(Listing.Usable type) {
    if (unsuggested.test(type.type())) {
      return nameOf(type);
    }
    return object(
        "const",
        type.type(),
        "description",
        type.description(),
        "x-inputs",
        type.ports().map(ports -> List.of(ports.inputs())),
        "x-outputs",
        type.ports().map(ports -> List.of(ports.outputs())),
        "x-outputs-from",
        type.ports().map(Ports::outputsFrom).filter(setting -> !setting.isEmpty()),
        "x-source",
        type.ports().map(Ports::source).filter(source -> source));
  }

  private Map<String, Object> settingsOf(Listing.Usable type) {
    boolean needsSettings =
        Shape.ofRecord(type.settings()).settings().stream().anyMatch(Shape.Setting::isRequired);
    Map<String, Object> settings = schema(Shape.ofRecord(type.settings()));
    return object(
        "if", object("properties", object("type", nameOf(type)), "required", List.of("type")),
        "then",
            object(
                "properties",
                object("with", needsSettings ? settings : anyOf(settings, NOTHING)),
                "required",
                needsSettings ? List.of("with") : List.of()));
  }

  private static Map<String, Object> schema(Shape shape) {
    if (shape instanceof Shape.Single single) {
      return switch (single.kind()) {
        case BOOLEAN -> anyOf(object("type", "boolean"), PARAMETER);
        case INT, LONG -> anyOf(object("type", "integer"), PARAMETER);
        case NUMBER, DECIMAL -> anyOf(object("type", "number"), PARAMETER);
        default -> object("type", SCALAR, "x-kind", single.kind().label());
      };
    } else if (shape instanceof Shape.Choice choice) {
      return anyOf(object("enum", List.copyOf(choice.constants().keySet())), PARAMETER);
    } else if (shape instanceof Shape.ListOf list) {
      Map<String, Object> item =
          list.takesNulls() ? anyOf(schema(list.item()), NOTHING) : schema(list.item());
      return anyOf(object("type", "array", "items", item), item);
    } else if (shape instanceof Shape.MapOf map) {
      boolean ofParameters =
          map.value() instanceof Shape.Single value && value.kind() == ScalarKind.ARGUMENT;
      return mapOf(ofParameters ? anyOf(schema(map.value()), LIST) : schema(map.value()));
    } else if (shape instanceof Shape.Group group) {
      Map<String, Object> whole = group(group, Map.of());
      group.shorthand().ifPresent(setting -> whole.put("x-shorthand", setting.name()));
      return group.shorthand().map(setting -> anyOf(schema(setting.shape()), whole)).orElse(whole);
    } else if (shape instanceof Shape.Program) {
      return anyOf(object("type", SCALAR, "x-kind", "code"), NOTHING);
    } else if (shape instanceof Shape.AnyValue) {
      Map<String, Object> typed = group(Shape.AnyValue.TYPED, Map.of());
      typed.put("x-shorthand", "value");
      return anyOf(object("type", SCALAR), NOTHING, typed);
    }
    return object();
  }

  /** Some keys get a schema of their own, where their Java type does not say enough. */
  private static Map<String, Object> group(
      Shape.Group group, Map<String, Map<String, Object>> special) {
    Map<String, Object> properties = object();
    for (Shape.Setting setting : group.settings()) {
      Map<String, Object> property = object("description", setting.description());
      property.putAll(special.getOrDefault(setting.name(), schema(setting.shape())));
      property.putAll(object("default", setting.defaultValue()));
      property.putAll(hints(setting.component()));
      properties.put(setting.name(), property);
    }
    List<String> required =
        group.settings().stream()
            .filter(Shape.Setting::isRequired)
            .map(Shape.Setting::name)
            .toList();
    return object(
        "type",
        "object",
        "properties",
        properties,
        "required",
        required,
        "additionalProperties",
        false);
  }

  /** Returns what a setting tells an editor about the fields in it. */
  private static Map<String, Object> hints(RecordComponent setting) {
    Optional<FieldsOf> fields = Optional.ofNullable(setting.getAnnotation(FieldsOf.class));
    return object(
        "x-fields-of",
        fields.map(of -> object("values", List.of(of.value()), "names", List.of(of.names()))),
        "x-language",
        Optional.ofNullable(setting.getAnnotation(CodeLanguage.class)).map(CodeLanguage::value));
  }

  private static Map<String, Object> mapOf(Map<String, Object> value) {
    return object("type", "object", "additionalProperties", value);
  }

  private static Map<String, Object> anyOf(Object... schemas) {
    return object("anyOf", List.of(schemas));
  }
}
