package dev.millrace.transforms.http;

import dev.millrace.api.Input;
import dev.millrace.api.Refusal;
import dev.millrace.api.data.Field;
import dev.millrace.api.settings.Argument;
import dev.millrace.api.settings.Origin;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the fields that the texts of one transform's settings name. */
final class Placeholders {
  private static final Pattern BRACES = Pattern.compile("(\\\\)?\\{([^{}]++)}");
  private static final Pattern NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_.-]*");

  private final Input input;
  private final Set<String> used = new LinkedHashSet<>();

  Placeholders(Input input) {
    this.input = input;
  }

  TextTemplate parse(Argument value) {
    return parse(value.text(), value.origin());
  }

  /**
   * Reads a text. Braces around anything but a name are themselves, as in GraphQL, and so are those
   * that a parameter has brought.
   *
   * @throws Refusal if a name is that of no field
   */
  TextTemplate parse(String text, Origin origin) {
    List<String> literals = new ArrayList<>();
    List<TextTemplate.Slot> slots = new ArrayList<>();
    StringBuilder literal = new StringBuilder();
    Matcher braces = BRACES.matcher(text);
    while (braces.find()) {
      String name = braces.group(2);
      braces.appendReplacement(literal, "");
      if (origin.isFilled(braces.start(2) - 1)
          || origin.isFilled(braces.end() - 1)
          || !(NAME.matcher(name).matches() || isField(name))) {
        literal.append(braces.group());
      } else if (braces.group(1) != null && !origin.isFilled(braces.start())) {
        literal.append('{').append(name).append('}');
      } else {
        literal.append(text, braces.start(), braces.start(2) - 1);
        slots.add(slot(name));
        literals.add(literal.toString());
        literal.setLength(0);
      }
    }
    literals.add(braces.appendTail(literal).toString());
    return new TextTemplate(literals, slots);
  }

  /** Returns a field, or throws a {@link Refusal}. */
  TextTemplate.Slot slot(String name) {
    int index = input.indexOf(name);
    used.add(name);
    return new TextTemplate.Slot(fields().get(index), index);
  }

  private boolean isField(String name) {
    return fields().stream().anyMatch(field -> field.name().equals(name));
  }

  List<Field> fields() {
    return input.fields();
  }

  /** Returns the fields that have been named so far. */
  Set<String> used() {
    return used;
  }
}
