package dev.millrace.hop.files.reading;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.data.BytesColumn;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.Type;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.files.reading.Values.OnError;
import dev.millrace.hop.files.reading.Values.Settings;
import dev.millrace.hop.files.reading.Values.Spelling;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Masks;
import dev.millrace.hop.value.Trim;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueReaderTest {
  private static final String MARKS = "0123456789-.,/: E";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          INTEGER   | 0                | . | -120345
          INTEGER   | #,##0.00         | , | 120345
          INTEGER   | ''               | . | -120345
          BIGNUMBER | ''               | , | 1203,50
          BIGNUMBER | 0.00             | . | -1203.50
          BIGNUMBER | #,##0.0          | , | 1203,50
          NUMBER    | #.#              | . | 1203.25
          DATE      | yyyy-MM-dd       | . | 2024-02-29
          DATE      | yyyy/MM/dd       | . | 0001/12/31
          DATE      | ddMMyyyy         | . | 29022024
          TIMESTAMP | dd.MM.yyyy HH:mm | . | 29.02.2024 23:59
          """)
  void shortcutsReadWhatTheMaskWould(HopType type, String mask, String decimal, String sample) {
    Random random = new Random(8);
    String group = decimal.equals(".") ? "," : ".";
    ValueReader reader =
        new ValueReader(
            new Spelling(type, mask, decimal, group, "$", Trim.NONE, null, null, false),
            new Settings(Map.of(), false, false, false, "en_US", OnError.FAIL, null, null, null));
    Masks masks = Masks.of(mask, "decimal=" + decimal + "|group=" + group);
    for (int i = 0; i < 3000; i++) {
      StringBuilder text = new StringBuilder(sample);
      for (int changes = random.nextInt(3); changes > 0; changes--) {
        text.setCharAt(random.nextInt(text.length()), MARKS.charAt(random.nextInt(MARKS.length())));
      }
      List<String> faults = new ArrayList<>();
      Column read =
          reader.read(
              (BytesColumn) Column.of(Type.TEXT, List.of(text.toString())),
              (row, cause) -> faults.add(cause));
      assertThat(faults.isEmpty() ? read.get(0) : "bad")
          .as(text.toString())
          .isEqualTo(byMask(masks, text.toString(), type));
    }
  }

  private static Object byMask(Masks masks, String text, HopType type) {
    try {
      return Column.of(type.type(), Arrays.asList(masks.parse(text, type))).get(0);
    } catch (Failure e) {
      return "bad";
    }
  }
}
