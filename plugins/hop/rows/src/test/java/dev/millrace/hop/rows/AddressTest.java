package dev.millrace.hop.rows;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.hop.fixtures.HopTrial;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AddressTest {
  @TempDir Path folder;

  private HopTrial addresses() {
    return new HopTrial(folder)
        .grid("g", "a: Internet_Address", "10.0.0.10", "9.0.0.1", "10.0.0.9");
  }

  @Test
  void addressesAreSortedByTheirNumbers() {
    assertThat(addresses().then("s", "SortRows", "fields{field{name=a}}").rows("s"))
        .containsExactly("a: text", "9.0.0.1", "10.0.0.9", "10.0.0.10");
  }

  @Test
  void addressesAreComparedByTheirNumbers() {
    String above = "compare{condition{leftvalue=a function=> value{type=String text=10.0.0.9}}}";

    assertThat(addresses().then("f", "FilterRows", above).rows("f"))
        .containsExactly("a: text", "10.0.0.10");
  }

  @Test
  void textIsComparedWithAnAddressAsText() {
    HopTrial trial =
        new HopTrial(folder)
            .grid("g", "s: String, a: Internet_Address", "10.0.0.1|10.0.0.1", "x|10.0.0.1")
            .then("f", "FilterRows", "compare{condition{leftvalue=s function== rightvalue=a}}");

    assertThat(trial.rows("f")).containsExactly("s: text, a: text", "10.0.0.1|10.0.0.1");
  }
}
