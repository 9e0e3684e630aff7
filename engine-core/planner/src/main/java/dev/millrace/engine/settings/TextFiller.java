package dev.millrace.engine.settings;

import dev.millrace.api.Refusal;
import dev.millrace.api.data.Type;
import dev.millrace.api.settings.Argument;
import dev.millrace.api.settings.Html;
import dev.millrace.api.settings.ListValue;
import dev.millrace.api.settings.Origin;
import dev.millrace.engine.yaml.Node;
import dev.millrace.engine.yaml.Problems;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Puts the values of parameters in place of each {@code ${NAME}} in some text. */
record TextFiller(Parameters parameters, Problems problems) {
  private static final Pattern PLAIN =
      Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_]*+|-?[0-9]++(\\.[0-9]++)?");
  private static final int MAX_LENGTH = 16 << 20;

  /** What a parameter's value goes into. */
  enum Into {
    TEXT,
    /** Another parameter, which may be a list. */
    PARAMETER,
    CODE,
    HTML
  }

  /**
   * Fills a value in. What a parameter holds is never searched for more parameters.
   *
   * @param home the folder of the file that the value stands in
   */
  Argument fill(Node.Scalar scalar, Path home, Into into) throws Invalid {
    boolean code = into == Into.CODE;
    String text = scalar.text();
    StringBuilder filled = new StringBuilder();
    Path base = home;
    Origin origin = Origin.WRITTEN;
    boolean valid = true;
    boolean known = true;
    Type type = null;
    int at = 0;
    for (int start = text.indexOf("${"); start >= 0; start = text.indexOf("${", at)) {
      if (start > at && text.charAt(start - 1) == '$') {
        filled.append(text, at, start).append('{');
        at = start + 2;
        continue;
      }
      int close = text.indexOf('}', start);
      if (close < 0) {
        problems.add(
            scalar.place(), "${ has no closing }; write $${ for the characters themselves");
        throw new Invalid();
      }
      filled.append(text, at, start);
      String name = text.substring(start + 2, close);
      boolean alone = start == 0 && close == text.length() - 1;
      Optional<Argument> found = parameters.lookUp(name, scalar.place(), home);
      if (found.isPresent()
          && ListValue.isList(found.get())
          && !parameters.isSpreading()
          && !(alone && into == Into.PARAMETER)) {
        problems.add(
            scalar.place(),
            "%s is a list, so ${%1$s} must stand alone, in a setting that takes a list"
                .formatted(name));
        throw new Invalid();
      }
      found = found.filter(value -> !code || isPlain(value, name, scalar));
      valid &= found.isPresent();
      if (found.isPresent()) {
        Argument value = found.get();
        known &= value.known();
        type = alone ? value.type() : null;
        base = filled.isEmpty() && !value.text().isEmpty() ? value.base() : base;
        // In SQL two minus signs would start a comment.
        boolean joins =
            code && value.text().startsWith("-") && start > 0 && text.charAt(start - 1) == '-';
        filled.append(joins ? " " : "");
        origin = origin.and(value.origin().filling(value.text().length()), filled.length());
        if (value.text().isEmpty()
            && (text.startsWith("*", close + 1) || text.startsWith("*", start - 1))) {
          origin = origin.and(Origin.WIDENED, 0);
        }
        filled.append(into == Into.HTML ? Html.escape(value.text()) : value.text());
      }
      if (filled.length() > MAX_LENGTH) {
        problems.add(
            scalar.place(), "a value grows past the limit of " + MAX_LENGTH + " characters");
        throw new Invalid();
      }
      at = close + 1;
    }
    if (!valid) {
      throw new Invalid();
    }
    // The same string lets a refusal of it be traced to its own line.
    String whole = at == 0 ? text : filled.append(text, at, text.length()).toString();
    return new Argument(whole, base, known, false, type, origin);
  }

  /**
   * If a value is just a parameter that is a list, returns a view for each item, in which the value
   * stands for that item alone.
   */
  @Nullable List<Parameters> spread(Node node, Path home) throws Invalid {
    if (parameters.isSpreading()
        || !(node instanceof Node.Scalar scalar)
        || !scalar.text().startsWith("${")
        || scalar.text().indexOf('}') != scalar.text().length() - 1) {
      return null;
    }
    String name = scalar.text().substring(2, scalar.text().length() - 1);
    boolean trusted = name.startsWith(Parameters.PATH);
    Argument list =
        parameters
            .lookUp(trusted ? name.substring(Parameters.PATH.length()) : name, scalar.place(), home)
            .orElse(null);
    if (list == null || !ListValue.isList(list)) {
      return null;
    }
    List<Parameters> views = new ArrayList<>();
    try {
      for (Argument each : ListValue.itemsOf(list)) {
        views.add(parameters.forItem(each));
      }
    } catch (Refusal refusal) {
      problems.add(scalar.place(), name + ": " + refusal.getMessage());
      throw new Invalid();
    }
    return views;
  }

  private boolean isPlain(Argument value, String name, Node.Scalar code) {
    if (parameters.isBuiltIn(name)) {
      problems.add(
          code.place(),
          "${%s} cannot stand in code; give it to a parameter with a set action, and bind that with :NAME"
              .formatted(name));
      return false;
    }
    boolean plain = !value.known() || PLAIN.matcher(value.text()).matches();
    if (!plain) {
      problems.add(
          code.place(),
          "in code, ${%s} takes only a plain name or number; bind any other value, with :NAME in an expression or SQL, or parameter(\"NAME\") in a script"
              .formatted(name));
    }
    return plain;
  }
}
