package dev.millrace.hop.inject;

import dev.millrace.api.Input;
import dev.millrace.api.Surroundings;
import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Column;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Argument;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.inject.InjectTransform.ValueSource;
import dev.millrace.hop.inject.Injection.KeyValues;
import dev.millrace.hop.project.Passwords;
import dev.millrace.hop.project.Secrets;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.PipelineFile;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Gathers the values of one run, and keeps secrets where they belong. */
final class InjectedValues {
  private static final int MOST_ROWS = 100_000;
  private static final int MOST_CHARACTERS = 4 << 20;

  private final InjectTransform.Settings settings;
  private final PipelineFile template;
  private final List<Options> transforms;
  private final Surroundings caller;

  /** Those that the template will see. */
  private final Variables variables;

  private final List<List<@Nullable String>> texts = new ArrayList<>();
  private @Nullable Predicate<String> secrets;
  private long characters;

  InjectedValues(
      InjectTransform.Settings settings,
      PipelineFile template,
      Map<String, Argument> arguments,
      Surroundings caller) {
    this.settings = settings;
    this.template = template;
    this.caller = caller;
    transforms = template.elements().all("transform");
    variables = Variables.of(template.path(), template.defaults(), arguments);
    settings.values().forEach(value -> texts.add(new ArrayList<>()));
  }

  /** Finding the secrets reads the project's connections, and most injections never ask. */
  private boolean isSecret(String variable) {
    if (secrets == null) {
      secrets = Secrets.in(template.path(), variables);
    }
    return secrets.test(variable) || caller.isSecret(variable);
  }

  /** Reads an input to its end, and returns whether it has rows. */
  boolean read(int source, Input input, Context context) {
    long rows = 0;
    for (Batch batch = context.next(input); batch != null; batch = context.next(input)) {
      for (int at = 0; at < texts.size(); at++) {
        ValueSource value = settings.values().get(at);
        if (value.field() != null && value.source() == source) {
          add(value, batch.column(input.indexOf(value.field())), batch.size(), texts.get(at));
        }
      }
      rows += batch.size();
    }
    return rows > 0;
  }

  private void add(ValueSource value, Column column, int rows, List<@Nullable String> gathered) {
    Optional<InjectionKeys.KeyEntry> key = keyOf(value);
    int wanted = key.isEmpty() ? 0 : key.get().list() == null ? 1 : Integer.MAX_VALUE;
    for (int row = 0; row < rows && gathered.size() < wanted; row++) {
      Object cell = column.get(row);
      String text =
          cell == null ? "" : cell instanceof Double ? cell.toString() : column.type().print(cell);
      characters += text.length();
      if (gathered.size() == MOST_ROWS || characters > MOST_CHARACTERS) {
        throw new Failure(
            "there is more to inject than the limits of 100,000 rows for a key, and 4 Mi characters in all");
      }
      if (key.get().form() != ValueForm.PASSWORD) {
        refuseSecrets(value, text);
      }
      gathered.add(cell == null ? null : text);
    }
  }

  /** The template fills in variables, so a row could otherwise copy a password into its output. */
  private void refuseSecrets(ValueSource value, String text) {
    for (String name : variables.namesBehind(text)) {
      if (variables.isSet(name) && isSecret(name)) {
        throw new Failure(
            "a row's value for %s uses the variable %s, which may be a secret; write that in the template, or inject it as a constant"
                .formatted(value.key(), name));
      }
    }
  }

  private Optional<InjectionKeys.KeyEntry> keyOf(ValueSource value) {
    return InjectedOptions.find(transforms, value.transform())
        .map(transform -> InjectionKeys.of(transform).named(value.key()));
  }

  /** Returns them for a run. */
  List<KeyValues> toRun() {
    return all(settings.variables());
  }

  /** Returns them for a file, in which a secret stays a variable and a password is disguised. */
  List<KeyValues> toSave() {
    Map<String, String> shown = new HashMap<>(settings.variables());
    shown
        .keySet()
        .removeIf(
            name -> variables.namesBehind("${" + name + "}").stream().anyMatch(this::isSecret));
    List<KeyValues> all = new ArrayList<>(all(shown));
    for (int at = 0; at < all.size(); at++) {
      KeyValues each = all.get(at);
      if (keyOf(settings.values().get(at))
          .filter(key -> key.form() == ValueForm.PASSWORD)
          .isPresent()) {
        List<@Nullable String> disguised = new ArrayList<>();
        each.texts().forEach(text -> disguised.add(text == null ? null : disguised(text)));
        all.set(at, new KeyValues(each.transform(), each.key(), each.constant(), disguised));
      }
    }
    return all;
  }

  private static String disguised(String password) {
    return password.isEmpty()
            || Passwords.isDisguised(password)
            || !Variables.namesIn(password).isEmpty()
        ? password
        : "Encrypted "
            + new BigInteger(password.getBytes(StandardCharsets.UTF_8))
                .xor(new BigInteger(Passwords.USUAL_SEED))
                .toString(16);
  }

  private List<KeyValues> all(Map<String, String> known) {
    List<KeyValues> all = new ArrayList<>();
    for (int at = 0; at < texts.size(); at++) {
      ValueSource value = settings.values().get(at);
      all.add(
          value.field() == null
              ? KeyValues.ofConstant(
                  value.transform(), value.key(), value.constant(), Variables.of(known))
              : new KeyValues(value.transform(), value.key(), false, texts.get(at)));
    }
    return all;
  }
}
