package dev.millrace.hop.fields.adding;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.data.Type;
import dev.millrace.hop.fixtures.HopTrial;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAdjusters;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AddingTest {
  @TempDir Path folder;

  @Test
  void variablesAloneMakeOneRowAndStayParameters() {
    HopTrial trial =
        new HopTrial(folder)
            .parameter("WHO", "it's")
            .parameter("N", " 12 ")
            .add(
                "v",
                "GetVariable",
                "fields{field{name=a variable='<${WHO}>' type=String}"
                    + " field{name=n variable=${N} type=Integer trim_type=both}"
                    + " field{name=u variable=${UNSET} type=String}}");

    assertThat(trial.rows("v"))
        .containsExactly("a: text, n: integer, u: text", "<it's>|12|${UNSET}");
    assertThat(trial.convert()).contains(":WHO").doesNotContain("abort");
  }

  @Test
  void aVariableResolverIsRefused() {
    assertThat(
            new HopTrial(folder)
                .add("v", "GetVariable", "fields{field{name=a variable='#{vault:key}'}}")
                .refusal())
        .contains("resolver is not supported");
  }

  @Test
  void constantsAreReadByTheirTypesAndHoldNoVariables() {
    HopTrial trial =
        new HopTrial(folder)
            .grid("g", "a: Integer", "1")
            .then(
                "c",
                "Constant",
                "fields{field{name=a type=String nullif=${HERE}} field{name=e type=String set_empty_string=Y}"
                    + " field{name=n type=Number nullif=1,5 decimal=, group=.} field{name=i type=Integer nullif=-3}"
                    + " field{name=d type=Date format=yyyyMMdd nullif=20240305} field{name=z type=BigNumber}}");

    assertThat(trial.rows("c"))
        .containsExactly(
            "a: integer, a_1: text, e: text, n: number, i: integer, d: timestamp, z: decimal",
            "1|${HERE}||1.5|-3|2024-03-05T00:00:00|~");
  }

  @Test
  void aSeedGivesJavasSequenceInAnyCopies() {
    Random random = new Random(42);
    List<String> expected = new ArrayList<>(List.of("n: number, i: integer, s: text"));
    for (int row = 0; row < 5000; row++) {
      expected.add(
          Type.NUMBER.print(random.nextDouble())
              + "|"
              + random.nextInt()
              + "|"
              + BigInteger.valueOf(random.nextLong()).abs().toString(32));
    }
    HopTrial trial =
        new HopTrial(folder)
            .add("g", "RowGenerator", "limit=5000")
            .then(
                "r",
                "RandomValue",
                "copies=3 seed=42 fields{field{name=n type='random number'}"
                    + " field{name=i type='random integer'} field{name=s type='random string'}}");

    assertThat(trial.rows("r")).isEqualTo(expected);
  }

  @Test
  void withNoSeedEachRowDiffers() {
    List<String> rows =
        new HopTrial(folder)
            .add("g", "RowGenerator", "limit=3")
            .then(
                "r",
                "RandomValue",
                "fields{field{name=s type='random string'} field{name=h type='random machmacmd5'}}")
            .rowsInAnyRun("r")
            .subList(1, 4);

    assertThat(rows).allMatch(row -> row.matches("\\w{1,13}\\|\\p{XDigit}{32}"));
    assertThat(rows.stream().flatMap(row -> Stream.of(row.split("\\|")))).doesNotHaveDuplicates();
  }

  @Test
  void periodsAreReckonedFromTheStartOfTheRun() {
    String fields =
        Stream.of(
                "system date (fixed)",
                "yesterday start",
                "this month end",
                "next quarter start",
                "last week start",
                "this week open end",
                "system date (variable)",
                " pipeline name",
                "available processors")
            .map(type -> "field{name=f type='" + type + "'}")
            .collect(joining(" ", "fields{", "}"));
    String[] row =
        new HopTrial(folder)
            .add("s", "SystemInfo", fields)
            .rowsInAnyRun("s")
            .get(1)
            .split("\\|", -1);
    List<LocalDateTime> times = Stream.of(row).limit(7).map(LocalDateTime::parse).toList();
    LocalDateTime today = times.get(0).truncatedTo(ChronoUnit.DAYS);
    LocalDateTime month = today.withDayOfMonth(1);
    LocalDateTime sunday = today.with(TemporalAdjusters.previousOrSame(DayOfWeek.SUNDAY));

    assertThat(times.subList(1, 6))
        .containsExactly(
            today.minusDays(1),
            month.plusMonths(1).minus(Duration.ofMillis(1)),
            month.plusMonths(3 - (month.getMonthValue() - 1) % 3),
            sunday.minusWeeks(1),
            sunday.plusDays(6).minus(Duration.ofMillis(1)));
    assertThat(times.get(6)).isAfterOrEqualTo(times.get(0));
    assertThat(row[7]).isEqualTo("trial");
    assertThat(Integer.parseInt(row[8])).isEqualTo(Runtime.getRuntime().availableProcessors());
  }

  @Test
  void whatOnlyHopKnowsIsRefused() {
    assertThat(
            new HopTrial(folder)
                .add("s", "SystemInfo", "fields{field{name=a type='start date range'}}")
                .refusal())
        .contains("\"start date range\" is not supported");
  }
}
