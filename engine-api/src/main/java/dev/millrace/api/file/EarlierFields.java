package dev.millrace.api.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Refusal;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Guess;
import dev.millrace.api.data.Type;
import dev.millrace.api.run.Failure;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The fields that an incremental input has given so far. A guess from the data of one run is held
 * to them, so that it comes out as a guess from the data of all runs would.
 */
public record EarlierFields(List<Field> fields) {
  /** Reads what {@link #text} has given, which is empty for no fields. */
  public static EarlierFields parse(String text) {
    List<Field> fields = new ArrayList<>();
    for (String field : text.isEmpty() ? new String[0] : text.split(" ", -1)) {
      Map<String, String> parts = new HashMap<>();
      for (String part : field.split("&", -1)) {
        int equals = part.indexOf('=');
        parts.put(part.substring(0, equals), URLDecoder.decode(part.substring(equals + 1), UTF_8));
      }
      fields.add(field(parts));
    }
    return new EarlierFields(fields);
  }

  private static Field field(Map<String, String> parts) {
    String doubt = parts.get("doubt");
    String reading = parts.get("reading");
    String length = parts.get("length");
    String precision = parts.get("precision");
    Guess guess =
        doubt != null
            ? new Guess.Doubt(
                doubt,
                reading == null ? null : Type.valueOf(reading),
                parts.get("shape"),
                parts.containsKey("codes"),
                parts.containsKey("ambiguous"))
            : parts.containsKey("blank") ? new Guess.NoValues() : null;
    return new Field(
        parts.getOrDefault("name", ""),
        Type.valueOf(parts.getOrDefault("type", "")),
        new Field.Hints(
            parts.get("format"),
            length == null ? null : Integer.valueOf(length),
            precision == null ? null : Integer.valueOf(precision),
            guess,
            false,
            parts.containsKey("json"),
            false));
  }

  /** Returns them as one line, to keep with the input's position. */
  public String text() {
    StringJoiner line = new StringJoiner(" ");
    for (Field field : fields) {
      StringJoiner parts = new StringJoiner("&");
      add(parts, "name", field.name());
      add(parts, "type", field.type().name());
      add(parts, "format", field.hints().format());
      add(parts, "length", field.hints().length());
      add(parts, "precision", field.hints().precision());
      add(parts, "json", field.hints().json());
      add(parts, "blank", field.hasNoValues());
      Guess.Doubt doubt = field.doubt();
      if (doubt != null) {
        add(parts, "doubt", doubt.cause());
        add(parts, "reading", doubt.reading() == null ? null : doubt.reading().name());
        add(parts, "shape", doubt.shape());
        add(parts, "codes", doubt.codes());
        add(parts, "ambiguous", doubt.ambiguous());
      }
      line.add(parts.toString());
    }
    return line.toString();
  }

  private static void add(StringJoiner parts, String key, @Nullable Object value) {
    if (value != null && !value.equals(false)) {
      parts.add(key + "=" + URLEncoder.encode(value.toString(), UTF_8));
    }
  }

  /**
   * Returns these fields together with those of a new guess, which come last if they are new.
   *
   * @param guessed with a field of {@linkplain Guess.NoValues no values} for each of these that the
   *     new data lacks but could have had
   * @param source the new data, for a message
   * @throws Refusal if the rows of earlier runs would have been read otherwise beside the new ones
   */
  public EarlierFields with(List<Field> guessed, String source) {
    Map<String, Field> left = new LinkedHashMap<>();
    guessed.forEach(field -> left.put(field.name(), field));
    List<Field> all = new ArrayList<>();
    for (Field earlier : fields) {
      Field now = left.remove(earlier.name());
      if (now != null) {
        all.add(merged(earlier, now, source));
      } else if (!earlier.hasNoValues()) {
        throw new Refusal(
            "incremental",
            "%s was a field in earlier runs, but its parent has another shape in %s; list the fields to read in `fields`"
                .formatted(Failure.quote(earlier.name()), source));
      }
    }
    all.addAll(left.values());
    return new EarlierFields(all);
  }

  private static Field merged(Field earlier, Field now, String source) {
    Type was = earlier.type();
    if (now.hasNoValues() || earlier.hasNoValues()) {
      return now.hasNoValues() ? earlier : now;
    } else if (was == now.type()) {
      Field both = earlier.common(now).orElseThrow();
      return Objects.equals(earlier.hints().length(), now.hints().length())
              && Objects.equals(earlier.hints().precision(), now.hints().precision())
          ? both
          : new Field(both.name(), was, Field.Hints.NONE.with(both.hints().guess()));
    } else if (was == Type.TEXT) {
      return new Field(earlier.name(), was, Field.Hints.NONE.with(beside(earlier.doubt(), now)));
    } else if (was.common(now.type()) == was || was.common(now.type()) == Type.DECIMAL) {
      // A whole number is the same as a decimal, so no earlier row would have differed.
      return earlier.common(now).orElseThrow();
    }
    Guess.Doubt doubt = now.doubt();
    throw new Refusal(
        "incremental",
        "%s was guessed to be %s in earlier runs, but is %s in %s%s; give it the type that is meant in `fields`"
            .formatted(
                Failure.quote(earlier.name()),
                was,
                now.type(),
                source,
                doubt == null ? "" : ", because of " + doubt.cause()));
  }

  /** Returns the doubt about text that now has values of some other type too. */
  private static Guess.@Nullable Doubt beside(Guess.@Nullable Doubt doubt, Field now) {
    if (doubt == null) {
      return null;
    }
    Type reading = doubt.reading() == null ? null : doubt.reading().common(now.type());
    return new Guess.Doubt(doubt.cause(), reading, null, doubt.codes(), doubt.ambiguous());
  }
}
