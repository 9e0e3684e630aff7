package dev.millrace.engine.settings;

import dev.millrace.api.data.Type;
import dev.millrace.api.settings.Argument;
import dev.millrace.api.settings.Code;
import dev.millrace.api.settings.ListValue;
import dev.millrace.engine.settings.TextFiller.Into;
import dev.millrace.engine.yaml.Node;
import dev.millrace.engine.yaml.Problems;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Fills in an expression, a query or a script, and gives it the values that it may bind. */
record CodeFiller(Parameters parameters, Problems problems) {
  Code fill(Node.Scalar scalar, Path home) throws Invalid {
    Argument code = parameters.filler().fill(scalar, home, Into.CODE);
    parameters.secrets().sources().addCode(scalar.text());
    boolean known = code.known() && !(parameters.isOpen() && code.text().contains(":"));
    Map<String, String> bound = new HashMap<>();
    Map<String, Type> types = new HashMap<>();
    for (Map.Entry<String, Optional<Argument>> entry : parameters.declared().entrySet()) {
      Argument value = entry.getValue().orElse(new Argument("", parameters.folder()));
      if (ListValue.isList(value)) {
        if (binds("(?<!:):", code.text(), entry.getKey())) {
          problems.add(
              scalar.place(), entry.getKey() + " is a list, and code binds only one value");
          throw new Invalid();
        }
        continue;
      }
      bound.put(entry.getKey(), value.text());
      if (value.type() != null) {
        types.put(entry.getKey(), value.type());
      }
      known &= value.known() || !mayBind(code.text(), entry.getKey());
    }
    for (String name : parameters.withheld()) {
      if (mayBind(code.text(), name) && parameters.lookUp(name, scalar.place(), home).isEmpty()) {
        throw new Invalid();
      }
    }
    if (!known) {
      parameters.noteUnknown();
    }
    return new Code(code.text(), scalar.text(), Map.copyOf(bound), Map.copyOf(types));
  }

  /** The language is the plugin's, so this looks for what any of them would write. */
  private static boolean mayBind(String code, String name) {
    return binds("[:\"']", code, name);
  }

  private static boolean binds(String before, String code, String name) {
    return Pattern.compile(before + Pattern.quote(name) + "(?![\\p{L}\\p{N}_])")
        .matcher(code)
        .find();
  }
}
