package dev.millrace.engine.settings;

import dev.millrace.api.Refusal;
import dev.millrace.api.file.Location;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Argument;
import dev.millrace.api.settings.Code;
import dev.millrace.api.settings.ListValue;
import dev.millrace.engine.plan.Place;
import dev.millrace.engine.settings.TextFiller.Into;
import dev.millrace.engine.yaml.Node;
import dev.millrace.engine.yaml.Problems;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Makes records from YAML. It goes on after a mistake, so that each is reported at its line.
 *
 * @param folder where relative paths start
 * @param prefix stands before each message
 */
public record Binder(Parameters parameters, Path folder, Problems problems, String prefix) {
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

  Binder with(Parameters other) {
    return new Binder(other, folder, problems, prefix);
  }

  public Secrets secrets() {
    return parameters.secrets();
  }

  /** Returns a plugin's settings record. */
  public Record settings(Node node, Class<?> type) throws Invalid {
    return new ShapeBinder(this).settings(node, type);
  }

  /**
   * Returns a record of the file's own keys. A bad optional one counts as left out, and hides no
   * other problem.
   */
  public <R> R keys(Node node, Class<R> type) throws Invalid {
    return new ShapeBinder(this).keys(node, type);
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
      return ListValue.of(new ShapeBinder(this).arguments(node, name), folder);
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
  Argument filled(Node node, String name, Into into) throws Invalid {
    Argument value = argument(node, name, into);
    if (!value.known()) {
      parameters.noteUnknown();
    }
    return value;
  }

  Argument argument(Node node, String name, Into into) throws Invalid {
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

  /** Returns an expression, a query or a script. */
  public Code code(Node node, String name) throws Invalid {
    // In a map of expressions, YAML's null is the language's too.
    if (node instanceof Node.Scalar scalar && !scalar.text().isEmpty()) {
      return parameters.codeFiller().fill(scalar, folder);
    }
    throw report(node, name + " takes an expression or script as text, not " + node.describe());
  }

  /** Returns one of an enum's constants. */
  public <E extends Enum<E>> E choice(Node node, Class<E> type, String name) throws Invalid {
    return type.cast(choice(node, Shape.choice(type), name));
  }

  Object choice(Node node, Shape.Choice choice, String name) throws Invalid {
    String text = text(node, name).text();
    Object constant = choice.constants().get(text);
    if (constant == null) {
      String advice = Refusal.suggest(text, choice.constants().keySet());
      throw report(
          node, name + " cannot be " + Failure.quote(secrets().masked(text)) + "; " + advice);
    }
    return constant;
  }

  Object converted(Node node, String name, String text, Supplier<Object> conversion)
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
}
