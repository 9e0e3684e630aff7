package dev.millrace.hop.project;

import dev.millrace.api.Refusal;
import dev.millrace.api.foreign.Untranslatable;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.XmlFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The values that a file, and those that it runs, give to variables and to passwords. */
final class Assignments {
  private final Variables variables;
  private final Set<Path> seen = new HashSet<>();
  private final Map<String, List<String>> values = new HashMap<>();
  private final List<String> passwords = new ArrayList<>();

  Assignments(Path file, Variables variables) {
    this.variables = variables;
    read(file, variables);
  }

  Set<String> names() {
    return values.keySet();
  }

  /** Returns the different values that a variable is given, as they are written. */
  List<String> valuesOf(String name) {
    return values.getOrDefault(name, List.of());
  }

  /** Returns the options that are passwords, as they are written. */
  List<String> passwords() {
    return passwords;
  }

  private void read(Path file, Variables callers) {
    Path whole = file.toAbsolutePath().normalize();
    if (!Files.isRegularFile(whole) || !seen.add(whole)) {
      return;
    }
    boolean workflow = whole.toString().endsWith(".hwf");
    try {
      visit(
          XmlFile.read(whole, workflow ? "workflow" : "pipeline").parse(),
          Site.withFolder(callers, whole, workflow ? "Workflow" : "Pipeline"));
    } catch (IOException | Untranslatable damaged) {
      // It is reported when it is checked.
    }
  }

  private void visit(Options element, Variables own) {
    if (element.tag().matches("password|httpPassword|auth_password|keyfilepass")) {
      passwords.add(element.text());
    }
    try {
      String name = variables.peek(element.text("variable_name|variable|name"));
      String value = element.text("variable_value|default_value|input|value");
      if (!name.isEmpty() && !value.isEmpty() && !valuesOf(name).contains(value)) {
        values.computeIfAbsent(name, absent -> new ArrayList<>()).add(value);
      }
      if (element.tag().equals("filename") && own.peek(element.text()).matches(".*\\.(hpl|hwf)")) {
        read(own.peekPath(element.text()), own);
      }
    } catch (Refusal | InvalidPathException damaged) {
      // It is reported when it is translated.
    }
    element.all("*").forEach(child -> visit(child, own));
  }
}
