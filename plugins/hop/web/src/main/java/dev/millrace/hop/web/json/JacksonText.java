package dev.millrace.hop.web.json;

import dev.millrace.api.run.Failure;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.io.JsonStringEncoder;
import tools.jackson.core.json.JsonFactory;

/** Takes JSON apart and spells it again, as the Jackson library of Hop's enhanced output does. */
final class JacksonText {
  private static final JsonFactory FACTORY = new JsonFactory();

  private JacksonText() {}

  /** Returns a map, a list, or the JSON of any other value. Of two equal keys, the last wins. */
  static Object parse(String json, UnaryOperator<String> fractions) {
    try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), json)) {
      parser.nextToken();
      return value(parser, fractions);
    } catch (JacksonException e) {
      throw new Failure("not JSON", e);
    }
  }

  private static Object value(JsonParser parser, UnaryOperator<String> fractions) {
    JsonToken token = parser.currentToken();
    if (token == null) {
      throw new Failure("not JSON");
    } else if (token == JsonToken.START_OBJECT) {
      Map<String, Object> members = new LinkedHashMap<>();
      while (parser.nextValue() != JsonToken.END_OBJECT) {
        members.put(parser.currentName(), value(parser, fractions));
      }
      return members;
    } else if (token == JsonToken.START_ARRAY) {
      List<Object> items = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(value(parser, fractions));
      }
      return items;
    }
    String text = parser.getString();
    return token == JsonToken.VALUE_STRING
        ? quoted(text)
        : token == JsonToken.VALUE_NUMBER_FLOAT ? fractions.apply(text) : text;
  }

  /** Returns a fraction as a double is spelled, unless that would lose digits. */
  static String asDouble(String fraction) {
    double value = Double.parseDouble(fraction);
    boolean exact =
        Double.isFinite(value)
            && (value == 0 || BigDecimal.valueOf(value).compareTo(new BigDecimal(fraction)) == 0);
    return exact ? Double.toString(value) : fraction;
  }

  static String quoted(String text) {
    StringBuilder json = new StringBuilder("\"");
    JsonStringEncoder.getInstance().quoteAsString(text, json);
    return json.append('"').toString();
  }

  /**
   * Returns what {@link #parse} gave as JSON.
   *
   * @param lineStart what starts a line at the value's depth, or empty text for no white space
   */
  static String print(Object value, String lineStart) {
    String space = lineStart.isEmpty() ? "" : " ";
    if (value instanceof Map<?, ?> members) {
      String inner = lineStart + space + space;
      StringJoiner json = new StringJoiner("," + inner, "{" + inner, lineStart + "}");
      members.forEach(
          (key, each) ->
              json.add(quoted(key.toString()) + space + ":" + space + print(each, inner)));
      return json.setEmptyValue("{" + space + "}").toString();
    } else if (value instanceof List<?> items) {
      StringJoiner json = new StringJoiner("," + space, "[" + space, space + "]");
      items.forEach(each -> json.add(print(each, lineStart)));
      return json.setEmptyValue("[" + space + "]").toString();
    }
    return value.toString();
  }
}
