package dev.millrace.hop.inject;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Refusal;
import dev.millrace.api.foreign.Untranslatable;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.file.XmlFile;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;

/** How a file holds an injected value. */
@FunctionalInterface
interface ValueForm {
  ValueForm PASSWORD = (option, value) -> option.set(value);

  /** The values of a DataGrid's row, in one text. */
  ValueForm LINE = (option, value) -> option.set(value);

  /**
   * Sets an option.
   *
   * @throws Refusal if it cannot have the value
   */
  void write(Options option, String value);

  static ValueForm named(String name) {
    return switch (name) {
      case "text" -> (option, value) -> option.set(value);
      case "flag" -> (option, value) -> option.set(value.matches("(?i)y|yes|true|1") ? "Y" : "N");
      case "number" -> ValueForm::number;
      case "base64" ->
          (option, value) ->
              option.set("Base64: " + Base64.getEncoder().encodeToString(value.getBytes(UTF_8)));
      case "condition" -> ValueForm::condition;
      case "password" -> PASSWORD;
      case "line" -> LINE;
      case "splitter" -> ValueForm::split;
      default -> throw new IllegalStateException("keys.txt has the form " + name);
    };
  }

  /** Takes a section of {@code choices.txt}. */
  static ValueForm choice(String listed) {
    List<List<String>> values =
        Stream.of(listed.split("\\|", -1))
            .map(each -> List.of(each.strip().split(";", -1)))
            .toList();
    return (option, value) -> {
      if (value.isEmpty()) {
        option.set("");
        return;
      }
      for (int at = 0; at < values.size(); at++) {
        if (value.equals(String.valueOf(at))
            || values.get(at).stream().anyMatch(value::equalsIgnoreCase)) {
          option.set(values.get(at).get(0));
          return;
        }
      }
      throw new Refusal(
          "%s is not one of its values; %s"
              .formatted(
                  Failure.quote(value),
                  Refusal.suggest(value, values.stream().map(each -> each.get(0)).toList())));
    };
  }

  private static void number(Options option, String value) {
    if (!value.strip().matches("[-+]?\\d{1,18}(\\.0*)?")) {
      throw new Refusal(Failure.quote(value) + " is not a whole number");
    }
    option.set(String.valueOf(Long.parseLong(value.strip().replaceFirst("\\..*", ""))));
  }

  /** The one value that is XML. It can replace nothing but the condition. */
  private static void condition(Options option, String value) {
    try {
      option.set(XmlFile.of(value.strip(), "condition").parse());
    } catch (Untranslatable e) {
      throw new Refusal(String.valueOf(e.getMessage()));
    }
  }

  /** Divides a {@link #LINE}, as Hop does with a regular expression. */
  private static void split(Options line, String splitter) {
    if (!splitter.matches("(?s)([^\\\\^$.|?*+()\\[\\]{}]|\\\\[\\p{Punct}t])++")) {
      throw new Unsupported(
          "the pattern " + Failure.quote(splitter) + " as a splitter",
          "write a backslash before each of its signs");
    }
    String text = line.text();
    line.set("");
    Stream.of(text.split(splitter, -1)).forEach(value -> line.add("item").set(value));
  }
}
