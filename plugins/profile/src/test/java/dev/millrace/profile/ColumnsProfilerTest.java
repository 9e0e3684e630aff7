package dev.millrace.profile;

import static org.assertj.core.api.Assertions.assertThat;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.LongColumn;
import dev.millrace.api.data.Type;
import dev.millrace.api.profile.ColumnCandidate;
import dev.millrace.api.profile.ColumnProfile;
import dev.millrace.api.profile.ColumnProfile.Frequency;
import dev.millrace.api.profile.ColumnProfile.Misfit;
import dev.millrace.api.profile.ColumnProfile.NarrowerType;
import dev.millrace.api.profile.Profiler;
import dev.millrace.api.profile.TableProfile;
import dev.millrace.api.profile.TableProfile.Suggestion;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ColumnsProfilerTest {
  @ParameterizedTest
  @ValueSource(ints = {16, 50, 400, 5000})
  void everyCountIsWithinItsStatedBoundsAndTheCommonestIsFound(int capacity) {
    Random random = new Random(capacity);
    long[] values = new long[30_000];
    Arrays.setAll(
        values, i -> i > 9000 && i % 3 == 0 ? -1 : (long) Math.pow(3000, random.nextDouble()));
    Column column = LongColumn.wrap(Type.INTEGER, values, values.length, null);
    Map<String, Long> truth = new HashMap<>();
    ValueCounts counts = new ValueCounts(capacity, 10);
    for (int row = 0; row < values.length; row++) {
      truth.merge(Long.toString(values[row]), 1L, Long::sum);
      counts.add(Hashing.komihash5_0().hashLongToLong(values[row]), column, row);
    }

    assertThat(counts.isExact()).isEqualTo(truth.size() <= capacity);
    assertThat(counts.distinct())
        .isCloseTo((long) truth.size(), Percentage.withPercentage(counts.isExact() ? 0 : 15));
    assertThat(counts.commonest().get(0).value()).isEqualTo("-1");
    assertThat(counts.commonest())
        .allSatisfy(
            each -> assertThat(truth.get(each.value())).isBetween(each.count(), each.most()));
  }

  @Test
  void manyDistinctValuesAreAnEstimateUnlessTheyAscend() {
    int rows = 150_000;
    TableProfile table =
        profile(
            Column.of(Type.INTEGER, IntStream.range(0, rows).mapToObj(i -> (long) i).toList()),
            Column.of(Type.INTEGER, IntStream.range(0, rows).mapToObj(i -> (long) -i).toList()));

    assertThat(table.columns().get(0).distinctIsExact()).isTrue();
    assertThat(table.columns().get(0).distinct()).isEqualTo(rows);
    assertThat(table.columns().get(1).distinctIsExact()).isFalse();
    assertThat(table.columns().get(1).distinct()).isCloseTo(rows, Percentage.withPercentage(3));
    assertThat(table.columns().get(1).commonest()).isEmpty();
  }

  @Test
  void equalDecimalsAreOneValueAndAFractionKeepsThemFromIntegers() {
    ColumnProfile column =
        profile(
                Column.of(
                    Type.DECIMAL,
                    Stream.of("10", "1.5", "10.0", "1.50", "1E+1")
                        .map(text -> new BigDecimal(new BigDecimal(text).toPlainString()))
                        .toList()))
            .columns()
            .get(0);

    assertThat(column.commonest())
        .containsExactly(new Frequency("10", 3, 3), new Frequency("1.5", 2, 2));
    assertThat(column.narrower().get(0).examples())
        .containsExactly(new Misfit("1.5", 2, "not an integer", 2, null, null));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          9;n/a;100;n/a                    | integer   | 9..100                 | n/a 2 2 a word for no value
          2024-03-01;2024-02-30;2024-1-5   | date      | 2024-01-05..2024-03-01 | 2024-02-30 1 2 not a real date
          12;007;100                       | integer   | 7..100                 | 007 1 2 has a leading zero
          12;+44;100                       | integer   | 12..100                | +44 1 2 has a plus sign
          1;2;12E3                         | integer   | 1..2                   | 12E3 1 3 not an integer
          0.5;.05;x                        | decimal   | 0.05..0.5              | x 1 3 not a decimal
          $5;$100;7 kg                     | integer   | 5..100                 | 7 kg 1 3 not an integer
          13/02/2024;1/3/2024;31/04/2024   | date      | 2024-02-13..2024-03-01 | 31/04/2024 1 3 not a real date in the format d/M/yyyy
          TRUE;false;maybe                 | boolean   | false..true            | maybe 1 3 not a boolean
          """)
  void textHasTheRangeOfWhatItMostlyHoldsAndNamesTheRest(
      String values, String type, String range, String misfit) {
    ColumnProfile column = profile(text(values)).columns().get(0);

    assertThat(column.narrower().get(0).type()).hasToString(type);
    assertThat(column.range()).extracting(each -> each.min() + ".." + each.max()).isEqualTo(range);
    assertThat(column.narrower().get(0).examples())
        .extracting(
            each -> each.value() + " " + each.count() + " " + each.row() + " " + each.reason())
        .containsExactly(misfit);
  }

  @Test
  void aFractionAmongIntegersIsToldBesideTheWordThatMakesThemText() {
    List<NarrowerType> types = profile(text("1;2;1.5;3;n/a")).columns().get(0).narrower();

    assertThat(types)
        .extracting(each -> each.type() + " " + each.misfits())
        .containsExactly("decimal 1", "integer 2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1;NA;3                | a;b;c        | {nulls=[NA]}
          1;NA;3                | DE;NA;FR     | {}
          12,50;3;4             | 1.234,5;2;3  | {decimal-separator=,, thousands-separator=.}
          1,250;3;4             | a;b;c        | {}
          1,250;3;4             | 1,000,000;2;3 | {thousands-separator=,}
          555 123 456;555 987 654;555 111 222 | a;b;c | {}
          F;M;F                 | N;N;N        | {}
          Y;N;Y                 | a;b;c        | {true-values=[y], false-values=[n]}
          """)
  void aSettingIsSuggestedOnlyIfTheValuesProveItAndNoOtherColumnChanges(
      String first, String second, String settings) {
    Suggestion suggestion = profile(text(first), text(second)).suggestion();

    assertThat(suggestion.settings()).hasToString(settings);
    assertThat(suggestion.fields().containsKey("c0")).isEqualTo(!settings.equals("{}"));
  }

  @Test
  void datesThatReadInTwoWaysHaveNoRangeAndStayText() {
    TableProfile table = profile(text("01/02/2024;02/01/2024"));

    assertThat(table.columns().get(0).range()).isNull();
    assertThat(table.columns().get(0).narrower().get(0).alternative())
        .isEqualTo(Map.of("format", "M/d/yyyy"));
    assertThat(table.suggestion().fields()).isEmpty();
  }

  @Test
  void aChosenFormatSettlesOnlyItsOwnColumn() {
    Column days = text("01/02/2024;03/02/2024");
    List<Field> fields = List.of(new Field("a", Type.TEXT), new Field("b", Type.TEXT));
    Map<String, Object> chosen = Map.of("fields", Map.of("a", Map.of("format", "M/d/yyyy")));
    TableProfile table = profile(fields, chosen, days, days);

    assertThat(table.columns().get(0).range())
        .isEqualTo(new ColumnProfile.ValueRange(Type.DATE, "2024-01-02", "2024-03-02"));
    assertThat(table.suggestion().fields())
        .isEqualTo(Map.of("a", Map.of("type", "date", "format", "M/d/yyyy")));
  }

  @Test
  void longValuesAreCutButToldApart() {
    String start = "é".repeat(5000);
    ColumnProfile column = profile(text(start + "a;" + start + "b")).columns().get(0);

    assertThat(column.distinct()).isEqualTo(2);
    assertThat(column.commonest().get(0).value()).isEqualTo("é".repeat(99) + "…");
  }

  private static Column text(String values) {
    return Column.of(Type.TEXT, List.of(values.split(";", -1)));
  }

  private static TableProfile profile(Column... columns) {
    List<Field> fields =
        IntStream.range(0, columns.length)
            .mapToObj(i -> new Field("c" + i, columns[i].type()))
            .toList();
    return profile(fields, Map.of(), columns);
  }

  private static TableProfile profile(
      List<Field> fields, Map<String, Object> settings, Column... columns) {
    Profiler.Pass pass = new ColumnsProfiler().start(settings, 5);
    List<ColumnCandidate> candidates = new ArrayList<>();
    for (Field field : fields) {
      candidates.add(
          new ColumnCandidate(field, field.name(), List.of(columns[candidates.size()]), true));
    }
    pass.add(columns[0].size(), candidates, null, null);
    return pass.finish(fields, fields);
  }
}
