package dev.millrace.actions.command;

import dev.millrace.api.settings.Argument;
import dev.millrace.api.settings.Mask;
import dev.millrace.api.settings.Origin;
import dev.millrace.api.settings.Secret;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the secrets that a program is given, any of which it may print. */
final class GivenSecrets {
  private static final Pattern OPTION = Pattern.compile("(?s)--?([\\w-]+)(?:=(.*))?");

  private final List<String> secrets = new ArrayList<>();

  private GivenSecrets() {}

  static Mask of(CommandAction.Settings settings, List<Argument> arguments, List<Argument> others) {
    GivenSecrets given = new GivenSecrets();
    for (Argument other : others) {
      given.secrets.addAll(other.origin().secrets());
      given.secrets.addAll(Secret.inAddress(other.text()));
    }
    given.addArguments(arguments);
    for (Secret variable : settings.environment().values()) {
      given.add(variable.reveal());
      given.secrets.addAll(variable.parts());
    }
    System.getenv()
        .forEach(
            (name, value) -> {
              if (Secret.isSuggestedBy(name)) {
                given.add(value);
              }
            });
    return new Mask(given.secrets);
  }

  private void addArguments(List<Argument> arguments) {
    boolean announced = false;
    for (Argument argument : arguments) {
      secrets.addAll(argument.origin().secrets());
      secrets.addAll(Secret.inAddress(argument.text()));
      Matcher option = OPTION.matcher(argument.text());
      boolean isOption = option.matches();
      if (announced && !isOption) {
        add(argument.text());
      }
      announced = isOption && Secret.isSuggestedBy(option.group(1));
      if (announced && option.group(2) != null) {
        add(option.group(2));
        announced = false;
      }
    }
  }

  private void add(String value) {
    secrets.addAll(Origin.WRITTEN.withSecret(value).secrets());
    secrets.addAll(Secret.inAddress(value));
  }
}
