package dev.millrace.hop.files.reading;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.data.BytesColumn;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.Type;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.files.reading.Values.Settings;
import dev.millrace.hop.files.reading.Values.Spelling;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Masks;
import dev.millrace.hop.value.Trim;
import dev.millrace.libraries.formats.FixedLayout;
import dev.millrace.libraries.formats.NumberNotation;
import dev.millrace.libraries.formats.Parser;
import dev.millrace.libraries.formats.Style;
import dev.millrace.libraries.formats.Words;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads one field, on the thread that made it. A value in its usual spelling is read straight from
 * its bytes, and any other by Hop's mask.
 */
final class ValueReader {
  /** With no prefix, suffix or multiplier, a mask reads plain digits as they are. */
  private static final Pattern PLAIN_NUMBER = Pattern.compile("[#0][#0,]*(\\.[#0]*)?");

  /** Hears of the values that cannot be read. */
  @FunctionalInterface
  interface Faults {
    void add(int row, String cause);
  }

  private final Spelling spelling;
  private final Settings settings;
  private final boolean text;
  private final boolean trimsLeft;
  private final boolean trimsRight;
  private final boolean substitutes;
  private final String mask;
  private final String symbols;
  private final @Nullable Parser numbers;
  private final @Nullable FixedLayout times;
  private @Nullable Masks masks;

  ValueReader(Spelling spelling, Settings settings) {
    this.spelling = spelling;
    this.settings = settings;
    HopType type = spelling.type();
    text = type.isPlainText();
    trimsLeft = spelling.trim() == Trim.LEFT || spelling.trim() == Trim.BOTH;
    trimsRight = spelling.trim() == Trim.RIGHT || spelling.trim() == Trim.BOTH;
    substitutes = spelling.nullIf() != null || spelling.ifNull() != null;
    String given = Objects.toString(spelling.format(), "");
    // With no mask, Hop lets the digits of a number be grouped.
    mask = Format.NONE.withMask(given).maskForParsing(type);
    symbols =
        String.join(
            "|",
            "decimal=" + spelling.decimal(),
            "group=" + spelling.group(),
            "currency=" + spelling.currency(),
            "lenient=" + settings.lenient(),
            "locale=" + settings.locale());
    boolean plain =
        type.isNumeric()
            && (mask.isEmpty() || PLAIN_NUMBER.matcher(mask).matches())
            && List.of(".", ",").contains(spelling.decimal());
    numbers =
        plain
            ? new Parser(
                type.type(), new Style(null, null, NumberNotation.of(spelling.decimal(), null)))
            : null;
    times = type.isTime() ? FixedLayout.of(Type.TIMESTAMP, mask) : null;
  }

  /** Returns the values. One that cannot be read is null. */
  Column read(BytesColumn texts, Faults faults) {
    int rows = texts.size();
    if (text && spelling.ifNull() == null && isUnchanged(texts)) {
      return texts;
    }
    byte[] bytes = texts.data();
    if (texts.end(rows - 1) + Words.SLACK > bytes.length) {
      bytes = Arrays.copyOf(bytes, texts.end(rows - 1) + Words.SLACK);
    }
    boolean direct = !text && !substitutes;
    Column.Builder values = Column.builder(spelling.type().type(), rows);
    for (int row = 0; row < rows; row++) {
      int start = texts.start(row);
      int end = texts.end(row);
      if (!direct || start == end || !addIfUsual(values, bytes, start, end)) {
        add(values, texts, bytes, row, faults);
      }
    }
    return values.build();
  }

  private boolean isUnchanged(BytesColumn texts) {
    byte[] bytes = texts.data();
    boolean minded = trimsLeft || trimsRight || settings.blankIsNull();
    for (int row = 0; row < texts.size(); row++) {
      int start = texts.start(row);
      int end = texts.end(row);
      if (start == end
          ? !texts.isNull(row)
          : (minded && (isSpace(bytes[start]) || isSpace(bytes[end - 1])))
              || (substitutes && meansNull(bytes, start, end))) {
        return false;
      }
    }
    return true;
  }

  private void add(Column.Builder values, BytesColumn texts, byte[] bytes, int row, Faults faults) {
    int start = texts.start(row);
    int end = texts.end(row);
    try {
      if (settings.keepEmpty() && texts.isNull(row)) {
        values.addNull();
      } else if (start < end && !meansNull(bytes, start, end)) {
        addTrimmed(values, bytes, start, end);
      } else if (spelling.ifNull() != null) {
        byte[] fallback = spelling.ifNull().getBytes(UTF_8);
        addTrimmed(
            values, Arrays.copyOf(fallback, fallback.length + Words.SLACK), 0, fallback.length);
      } else {
        addEmpty(values, start == end || spelling.nullIf() == null);
      }
    } catch (Failure failure) {
      values.addNull();
      String written = new String(bytes, start, end - start, UTF_8);
      faults.add(row, Failure.quote(written) + " is " + failure.getMessage());
    }
  }

  private boolean meansNull(byte[] bytes, int start, int end) {
    String word = spelling.nullIf();
    int last = end;
    while (last > start && (word == null ? isSpace(bytes[last - 1]) : bytes[last - 1] == ' ')) {
      last--;
    }
    return word == null
        ? settings.blankIsNull() && last == start
        : last - start <= 4 * word.length()
            && new String(bytes, start, last - start, UTF_8).equalsIgnoreCase(word.stripTrailing());
  }

  private void addTrimmed(Column.Builder values, byte[] bytes, int from, int to) {
    int start = from;
    int end = to;
    while (trimsLeft && start < end && isSpace(bytes[start])) {
      start++;
    }
    while (trimsRight && start < end && isSpace(bytes[end - 1])) {
      end--;
    }
    if (start == end) {
      addEmpty(values, true);
    } else if (text) {
      ((BytesColumn.Builder) values).add(bytes, start, end);
    } else if (!addIfUsual(values, bytes, start, end)) {
      if (masks == null) {
        masks = Masks.of(mask, symbols);
      }
      values.addValue(masks.parse(new String(bytes, start, end - start, UTF_8), spelling.type()));
    }
  }

  private void addEmpty(Column.Builder values, boolean mayStay) {
    values.addValue(mayStay && text && settings.keepEmpty() ? "" : null);
  }

  private boolean addIfUsual(Column.Builder values, byte[] bytes, int start, int end) {
    return numbers != null
        ? numbers.addIfUsual(values, bytes, start, end)
        : times != null && times.add(values, bytes, start, end);
  }

  private static boolean isSpace(byte value) {
    return value == ' ' || value == '\t' || value == '\r' || value == '\n';
  }
}
