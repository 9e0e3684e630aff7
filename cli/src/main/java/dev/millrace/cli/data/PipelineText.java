package dev.millrace.cli.data;

import static java.util.stream.Collectors.joining;

import dev.millrace.cli.display.TerminalText;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Writes the YAML of a pipeline that has one input. */
public final class PipelineText {
  private static final Pattern PLAIN =
      Pattern.compile("(?!(?i:null)$)[\\p{L}_][\\p{L}\\p{N}_./ -]*+(?<! )|[0-9]++");

  private PipelineText() {}

  /** Returns text in which no parameter will be filled in. */
  public static String literal(String text) {
    return text.replace("${", "$${");
  }

  /**
   * Returns the pipeline, with a line for each setting and each field.
   *
   * @param notes comments, by the keys of their fields
   */
  static String of(String type, Map<String, Object> settings, Map<String, String> notes) {
    StringBuilder text = new StringBuilder("transforms:\n  " + DataReader.READ + ":\n");
    text.append("    type: ").append(flow(type)).append("\n    with:\n");
    settings.forEach(
        (name, value) -> {
          text.append("      ").append(flow(name)).append(':');
          if (name.equals("fields") && value instanceof Map<?, ?> fields && !fields.isEmpty()) {
            fields.forEach(
                (field, entry) -> {
                  text.append("\n        ").append(flow(field)).append(": ").append(flow(entry));
                  String note = notes.get(field.toString());
                  text.append(note == null ? "" : "  # " + TerminalText.escaped(note));
                });
          } else {
            text.append(' ').append(flow(value));
          }
          text.append('\n');
        });
    return text.toString();
  }

  private static String flow(Object value) {
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> flow(entry.getKey()) + ": " + flow(entry.getValue()))
          .collect(joining(", ", "{", "}"));
    } else if (value instanceof List<?> list) {
      return list.stream().map(PipelineText::flow).collect(joining(", ", "[", "]"));
    }
    String text = value.toString();
    return PLAIN.matcher(text).matches() ? text : TerminalText.quoted(text);
  }
}
