package dev.millrace.libraries.expressions;

import static java.util.stream.Collectors.joining;

import dev.millrace.api.data.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * One way to call a function.
 *
 * @param marked the indexes of the parameters that a {@link PreparedFunction} prepares
 */
record Signature(List<Type> parameters, Set<Integer> marked, Type result) {
  /** Reads {@link ExpressionFunction#signatures}; an optional parameter gives one more. */
  static List<Signature> parse(String text) {
    List<Signature> signatures = new ArrayList<>();
    for (String one : text.split("\\|", -1)) {
      int arrow = one.indexOf("->");
      Type result = type(arrow < 0 ? "" : one.substring(arrow + 2), text);
      List<Type> parameters = new ArrayList<>();
      Set<Integer> marked = new HashSet<>();
      String list = one.substring(0, arrow);
      for (String parameter : list.isBlank() ? new String[0] : list.split(",", -1)) {
        if (parameter.contains("?")) {
          signatures.add(new Signature(List.copyOf(parameters), Set.copyOf(marked), result));
        }
        if (parameter.contains("!")) {
          marked.add(parameters.size());
        }
        parameters.add(type(parameter.replace("?", "").replace("!", ""), text));
      }
      signatures.add(new Signature(List.copyOf(parameters), Set.copyOf(marked), result));
    }
    return signatures;
  }

  private static Type type(String name, String signatures) {
    Type type = Cast.typeNamed(name.strip());
    if (type == null) {
      throw new IllegalArgumentException(
          "\"" + signatures + "\" is not a signature such as \"text, integer -> text\"");
    }
    return type;
  }

  /** Returns how far some arguments, as many as the parameters, are from fitting. */
  long distance(List<Term> arguments) {
    long distance = 0;
    for (int i = 0; i < parameters.size(); i++) {
      distance += Coercion.distance(arguments.get(i), parameters.get(i));
    }
    return distance;
  }

  @Override
  public String toString() {
    return parameters.stream().map(Type::toString).collect(joining(", ", "(", ")"));
  }
}
