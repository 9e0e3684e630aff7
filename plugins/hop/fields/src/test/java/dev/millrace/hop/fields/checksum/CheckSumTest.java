package dev.millrace.hop.fields.checksum;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.hop.fixtures.HopTrial;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckSumTest {
  @TempDir Path folder;

  private List<String> sums(String options, String fields, String... rows) {
    return new HopTrial(folder)
            .grid("g", fields, rows)
            .then("c", "CheckSum", "resultfieldName=sum " + options)
            .rows("c")
            .stream()
            .skip(1)
            .map(row -> row.substring(row.lastIndexOf('|') + 1))
            .toList();
  }

  @ParameterizedTest
  @CsvSource({
    "CRC32,hexadecimal,891568578",
    "ADLER32,string,38600999",
    "MD5,binary,900150983cd24fb0d6963f7d28e17f72",
    "MD5,string,144-1-80-152-60-210-79-176-214-150-63-125-40-225-127-114",
    "SHA-384,hexadecimal,cb00753f45a35e8bb5a03d699ac65007272c32ab0eded1631a8b605a43ff5bed8086072ba1e7cc2358baeca134c825a7"
  })
  void nullsAreLeftOutAndNothingHasNoSum(String kind, String form, String expected) {
    String options = "checksumtype=" + kind + " resultType=" + form;

    assertThat(sums(options, "a: String, b: String, c: Binary", "a||bc", "||"))
        .containsExactly(expected, "~");
  }

  @Test
  void valuesAreSummedAsJavaPrintsThem() {
    assertThat(
            sums(
                "prefix=< separator=/ suffix=>",
                "n: Number 0.00, x: String, y: Boolean, d: Date yyyy, t: Timestamp",
                "2||Y|2024|2024-01-01 00:00:00"))
        .isEqualTo(
            sums("", "s: String", "<2.0/true/Mon Jan 01 00:00:00 UTC 2024/2024-01-01 00:00:00.0>"));
  }
}
