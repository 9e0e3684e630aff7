package dev.millrace.hop.project;

import dev.millrace.api.Refusal;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells which variables may hold a password, so that a saved translation leaves them out. */
public final class Secrets {
  private static final Pattern NAME = Pattern.compile("(?i)pass|pwd|secret|token");
  private static final Pattern IN_ADDRESS =
      Pattern.compile("(?is)(pass|pwd|secret|token|key)\\w*=|(//|thin:)[^/@]*[:/][^@]*@");

  private final Variables variables;
  private final Set<String> known;

  Secrets(Variables variables) {
    this.variables = variables;
    known = new HashSet<>(variables.secrets());
    // A file may only hand on a variable that another uses as a password.
    for (String connection : Metadata.names("rdbms", variables)) {
      known.addAll(variables.namesBehind(passwordOf(connection)));
    }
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
        && (known.contains(name)
            || isNamedLikeOne(name)
            || Passwords.isDisguised(value)
            || (value.startsWith("jdbc:") && isInAddress(value)));
  }

  private String passwordOf(String connection) {
    try {
      return Metadata.read("rdbms", connection, variables).text("rdbms/*/password");
    } catch (Refusal damaged) {
      // It is reported to the files that use it.
      return "";
    }
  }
}
