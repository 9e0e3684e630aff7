package dev.millrace.hop.project;

import dev.millrace.api.Refusal;
import dev.millrace.api.settings.Secret;
import dev.millrace.hop.file.Options;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Tells which variables may hold a password, so that a saved translation leaves them out. */
public final class Secrets {
  private static final Pattern NAME = Pattern.compile("(?i)pass|pwd|secret|token");
  private static final Pattern IN_ADDRESS =
      Pattern.compile("(?is)(pass|pwd|secret|token|key)\\w*=|(//|thin:)[^/@]*[:/][^@]*@");
  private static final Pattern REFERENCES = Pattern.compile("(\\$\\{[^}]*}|%%[^%\\s]+%%)*+");

  private final Variables variables;
  private final Assignments assignments;

  /** The variables whose values reach a password. */
  private final Set<String> known = new HashSet<>();

  Secrets(Path file, Variables variables) {
    this.variables = variables;
    assignments = new Assignments(file, variables);
    assignments.passwords().forEach(this::addPassword);
    // A file may only hand on a variable that another uses as a password.
    Metadata.names("rdbms", variables).forEach(this::addConnection);
    List.of("MailServerConnection", "sftp-connection").forEach(this::addLogins);
    for (String name : assignments.names()) {
      for (String value : assignments.valuesOf(name)) {
        Secret.inAddress(value).forEach(this::addPassword);
        if (Secret.isSuggestedBy(name) && REFERENCES.matcher(value).matches()) {
          addPassword(value);
        }
      }
    }
  }

  /** Returns a test of whether one of a file's variables may hold a password. */
  public static Predicate<String> in(Path file, Variables variables) {
    return new Secrets(file, variables)::mayBeIn;
  }

  /** Returns whether a variable's name alone says that it holds a password. */
  public static boolean isNamedLikeOne(String variable) {
    return NAME.matcher(variable).find();
  }

  /** Returns whether a database's address holds a password. */
  public static boolean isInAddress(String address) {
    return IN_ADDRESS.matcher(address).find();
  }

  boolean mayBeIn(String variable) {
    return variables.namesBehind("${" + variable + "}").stream().anyMatch(this::mayBe);
  }

  private boolean mayBe(String name) {
    String value = variables.peek("${" + name + "}");
    return !value.isEmpty()
        && (variables.secrets().contains(name)
            || known.contains(name)
            || isNamedLikeOne(name)
            || (variables.isSet(name) && Secret.isSuggestedBy(name))
            || looksLikeOne(value));
  }

  private static boolean looksLikeOne(String value) {
    return Passwords.isDisguised(value)
        || (value.startsWith("jdbc:") && isInAddress(value))
        || Secret.inAddress(value).stream().anyMatch(part -> !REFERENCES.matcher(part).matches());
  }

  /** See {@link Site#assigned}. */
  String withheld(String name, String written) {
    if (REFERENCES.matcher(written).matches()
        || !(known.contains(name) || Secret.isSuggestedBy(name) || looksLikeOne(written))) {
      return written;
    }
    List<String> all = assignments.valuesOf(name);
    boolean alone =
        all.equals(List.of(written))
            && (!variables.isSet(name) || variables.secrets().contains(name));
    String parameter = alone ? name : name + "_" + (all.indexOf(written) + 1);
    variables.withhold(parameter);
    return "${" + parameter + "}";
  }

  private void addPassword(String written) {
    for (String name : variables.namesBehind(written)) {
      if (known.add(name)) {
        assignments.valuesOf(name).forEach(this::addPassword);
      }
    }
  }

  private void addLogins(String kind) {
    for (String name : Metadata.names(kind, variables)) {
      try {
        Options login = Metadata.read(kind, name, variables);
        addPassword(login.text("password") + login.text("keyPassphrase"));
      } catch (Refusal damaged) {
        // It is reported to the files that use it.
      }
    }
  }

  private void addConnection(String name) {
    try {
      Options connection = Metadata.read("rdbms", name, variables).child("rdbms/*");
      addPassword(connection.text("password"));
      Secret.inAddress(connection.text("manualUrl")).forEach(this::addPassword);
      connection.all("attributes/*").stream()
          .filter(option -> Secret.isSuggestedBy(option.tag()))
          .forEach(option -> addPassword(option.text()));
    } catch (Refusal damaged) {
      // It is reported to the files that use it.
    }
  }
}
