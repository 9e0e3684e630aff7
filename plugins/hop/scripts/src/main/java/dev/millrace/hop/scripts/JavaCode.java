package dev.millrace.hop.scripts;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Writes one of Hop's Java expressions as code for the {@code java} transform, where times have
 * other classes.
 */
final class JavaCode {
  private static final String LIBRARY = "org.apache.hop.pipeline.transforms.janino.function.";
  private static final Pattern LITERAL =
      Pattern.compile("\"(?:\\\\.|[^\"\\\\])*+\"|'(?:\\\\.|[^'\\\\])*+'|//.*|/\\*[\\s\\S]*?\\*/");
  private static final Pattern FOREIGN = Pattern.compile("\\b(?:org|com)\\.[a-z]\\w*(?:\\.\\w+)+");
  private static final String NVL =
      """
      class Library { String nvl(String a, String b) { return a == null || a.isEmpty() ? b : a; } }
      Library HopFunctions = new Library();
      """;

  private final String expression;
  private final Set<String> words;

  /** Takes an expression, and refuses one that needs Hop's own classes. */
  JavaCode(String written) {
    expression = written.replace(LIBRARY, "").strip();
    String bare = LITERAL.matcher(expression).replaceAll(" ");
    Matcher foreign = FOREIGN.matcher(bare);
    if (foreign.find()) {
      throw new Unsupported("the class " + foreign.group(), "only Java's own can be used");
    }
    words = Set.copyOf(List.of(bare.split("\\P{javaJavaIdentifierPart}+", -1)));
  }

  /** Returns a definition that gives the expression's value. */
  Map<String, Object> definition(HopType type, Collection<HopField> known) {
    String start = declarations(known);
    String value = expression.contains("//") ? expression + "\n" : expression;
    // Hop checks a result's class only when it has one, so the expression may be of type Object.
    String result =
        switch (type.type()) {
          case INTEGER, NUMBER -> value;
          case TIMESTAMP ->
              "$time == null ? null : LocalDateTime.ofInstant(%s, ZoneOffset.UTC)"
                  .formatted(
                      type == HopType.DATE
                          ? "Instant.ofEpochMilli($time.getTime())"
                          : "$time.toInstant()");
          default -> "(%s) (%s)".formatted(type.type().javaClass().getSimpleName(), value);
        };
    if (type.isTime()) {
      start += "%s $time = (%s) (%s);\n".formatted(classOf(type), classOf(type), value);
    }
    return with(
        "type",
        type.type(),
        "expression",
        start.isEmpty() && !words.contains("return") ? result : start + "return " + result + ";");
  }

  private String declarations(Collection<HopField> known) {
    StringBuilder start = new StringBuilder(words.contains("HopFunctions") ? NVL : "");
    for (HopField field : known) {
      if (field.type().isTime() && words.contains(field.name())) {
        String time = classOf(field.type());
        String read = "field(\"" + field.name() + "\")";
        start.append(
            "%s %s = %s == null ? null : %s.from(%s.toInstant(ZoneOffset.UTC));\n"
                .formatted(time, field.name(), read, time, read));
      }
    }
    return start.toString();
  }

  private static String classOf(HopType time) {
    return time == HopType.DATE ? "java.util.Date" : "java.sql.Timestamp";
  }
}
