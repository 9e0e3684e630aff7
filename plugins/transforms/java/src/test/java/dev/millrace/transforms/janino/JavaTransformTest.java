package dev.millrace.transforms.janino;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.data.Type;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.Trial;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JavaTransformTest {
  private static final String COUNTER =
      """
      x: {type: java, from: in, %s with: {state: true, fields: {count: {type: integer, expression: '
        state.put("count", (Long) state.getOrDefault("count", 0L) + 1);
        return (Long) state.get("count");'}}}}
      """;

  @TempDir Path folder;

  private Trial trial() {
    return new Trial(folder)
        .given(
            "in",
            Rows.of("n: integer, unit price: decimal, day: date, none: text, bytes: binary")
                .row(6, "12.50", "2024-02-28", null, "01ff"));
  }

  private static String transform(String type, String code) {
    return """
    x:
      type: java
      from: in
      with:
        fields:
          out:
            type: %s
            expression: |-
    """
            .formatted(type)
        + code.indent(10);
  }

  private String result(String type, String code) {
    Object value = trial().run(transform(type, code), "x").rows("x").column("out").get(0);
    return value == null ? "null" : Type.of(value.getClass()).print(value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          integer | n * 7 // a comment | 42
          integer | 1 + 2 | 3
          integer | null | null
          integer | none == null ? null : none.length() | null
          integer | bytes.length | 2
          integer | int n = 1; return n; | 1
          integer | List.of(n, n).size() | 2
          number | n / 4 | 1.0
          number | Math.sqrt(n + 3) | 3.0
          decimal | field("unit price").multiply(BigDecimal.valueOf(n)) | 75.00
          date | day.plusDays(1) | 2024-02-29
          timestamp | day.atTime(2, 30) | 2024-02-28T02:30:00
          boolean | n > 5 | true
          text | "static " + n | static 6
          binary | new byte[] {bytes[1]} | ff
          """)
  void anExpressionGivesAValueOfItsType(String type, String code, String expected) {
    assertThat(result(type, code)).isEqualTo(expected);
  }

  @Test
  void statementsCanLoopBranchAndDeclareClasses() {
    String code =
        """
        long sum = 0;
        outer:
        for (int i = 0; ; i++) {
          for (long each : new long[] {1, 2}) sum += each;
          do sum++; while (sum % 5 != 0);
          switch (i) {
            case 0: continue outer;
            default: break outer;
          }
        }
        Comparator byNothing = new Comparator() {
          public int compare(Object a, Object b) {
            int count = 0;
            while (count < n) count++;
            return count;
          }
        };
        while (true) {
          try {
            return Long.parseLong(none);
          } catch (NumberFormatException e) {
            return sum + byNothing.compare(null, null);
          } finally {
            sum = 0;
          }
        }
        """;

    assertThat(result("integer", code)).isEqualTo("16");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          integer | 1 + dya | did you mean "day"?
          integer | dya.getYear() | did you mean "day"?
          integer | 1.5 | gives a double, and the field is integer
          text | n | "java.lang.Long" to type "java.lang.String"
          integer | n; | unexpected ";"
          integer | field("unit prize") | did you mean "unit price"?
          integer | field(none) | field takes a name in quotes
          text | parameter("NAME") | unknown parameter "NAME"
          integer | state.size() | set state: true
          integer | class A { static int n; } return A.n++; | static would last from row to row
          integer | return 1; } int count; int other() { return 1; | unexpected "}"
          integer | var a = 1; return a; | is not supported by Janino
          integer | if (n > 1) return 1; | must return a value
          """)
  void aMistakeIsRefused(String type, String code, String message) {
    assertThat(trial().refusal(transform(type, code))).contains(message);
  }

  @Test
  void aRefusalPointsAtTheMistake() {
    assertThat(trial().refusal(transform("integer", "long a = 1;\nreturn\ta + missing;")))
        .contains("return a + missing;\n" + " ".repeat(4 + "return a + ".length()) + "^");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          text | "" + (char) 0xd800 | half of a surrogate pair
          decimal | BigDecimal.TEN.pow(1000) | limit of 1000 digits
          integer | class A { int f() { return f(); } } return new A().f(); | StackOverflowError
          """)
  void whatAFieldCannotHoldFailsItsRow(String type, String code, String message) {
    Outcome outcome = trial().run(transform(type, code), "x.errors");

    assertThat(outcome.rows("x.errors").column("error").toString()).contains(message);
  }

  @Test
  void anExceptionNamesItsLineAndTheNullField() {
    assertThat(trial().run(transform("integer", "long a = 1;\nreturn none.length();")).failure())
        .contains("row 1: field \"out\", line 2: NullPointerException", "none\" is null");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"while (true) {}", "for (;;) try { do {} while (true); } catch (Throwable e) {}"})
  void anEndlessLoopStopsWhenTheRunFails(String loop) {
    // A second transform waits until the first is in its loop, and then fails.
    String code =
        """
        String started = "started in %s";
        if (n == 2) {
          while (System.clearProperty(started) == null) {}
          return 1 / (n - 2);
        }
        System.setProperty(started, "");
        %s
        """
            .formatted(folder.getFileName(), loop);
    String other = transform("integer", code).replace("x:", "y:").replace("from: in", "from: two");

    Outcome outcome =
        new Trial(folder)
            .given("in", Rows.of("n: integer").row(1))
            .given("two", Rows.of("n: integer").row(2))
            .run(transform("integer", code) + other);

    assertThat(outcome.failure()).contains("y failed", "/ by zero");
  }

  @Test
  void stateWithoutAKeyRefusesCopies() {
    assertThat(trial().refusal(COUNTER.formatted("copies: 2,"))).contains("cannot run in copies");
  }

  @ParameterizedTest
  @CsvSource({"1, 100000000", "3, 100000000", "1, 1", "3, 1"})
  void eachKeyHasItsOwnStateWhateverTheCopiesAndMemory(int copies, long memory) {
    Rows in = Rows.of("key: integer");
    Rows expected = Rows.of("key: integer, count: integer");
    for (int row = 0; row < 900; row++) {
      in.row(row % 300);
      expected.row(row % 300, row / 300 + 1);
    }

    Outcome outcome =
        new Trial(folder)
            .given("in", in)
            .batchRows(50)
            .batchBytes(4096)
            .memory(memory)
            .run(COUNTER.formatted("partition-by: key, copies: " + copies + ","), "x");

    assertThat(outcome.rows("x")).isEqualTo(expected);
  }
}
