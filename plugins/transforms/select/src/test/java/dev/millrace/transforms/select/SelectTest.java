package dev.millrace.transforms.select;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Input;
import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Transform;
import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.key.SortKey;
import dev.millrace.testkit.Trial;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SelectTest {
  private static final Field.Hints HINTS = new Field.Hints(null, 5, 0);
  private static final Batch ROW =
      Batch.of(
          1, List.of(Column.of(Type.INTEGER, List.of(1L)), Column.of(Type.TEXT, List.of("2"))));

  @TempDir Path folder;

  private final List<Input> planned = new ArrayList<>();
  private final List<Batch> read = new ArrayList<>();

  record None() {}

  /** Gives one row, declared to be sorted by both its fields. */
  static final class Source implements Transform<None> {
    @Override
    public Plan plan(None settings, Planning planning) {
      planning.output().add(new Field("a", Type.INTEGER, HINTS));
      planning.output().add(new Field("b", Type.TEXT));
      return Plan.of(context -> context.emit(ROW))
          .sortedBy(List.of(SortKey.ascending("a"), SortKey.ascending("b")));
    }
  }

  final class Witness implements Transform<None> {
    @Override
    public Plan plan(None settings, Planning planning) {
      planned.add(planning.input());
      return Plan.eachBatch(context -> read::add).withSideEffect("keeps what it reads");
    }
  }

  private Trial trial() {
    return new Trial(folder).type("source", new Source()).type("witness", new Witness());
  }

  private static String pipeline(String settings) {
    return """
        in: {type: source}
        work: {type: select, from: in, with: {%s}}
        out: {type: witness, from: work}
        """
        .formatted(settings);
  }

  @Test
  void aRenamedFieldSharesItsColumnAndKeepsItsHints() {
    trial().run(pipeline("fields: [b, {field: a, as: c}]")).succeeded();

    assertThat(planned.get(0).fields().get(1)).isEqualTo(new Field("c", Type.INTEGER, HINTS));
    assertThat(read.get(0).column(1)).isSameAs(ROW.column(0));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          fields: [b, a] | ab
          change: [{field: a, as: b}, {field: b, as: a}] | ba
          change: {field: a, type: decimal} | ab
          change: {field: b, type: integer} | a
          change: {field: a, type: text} | ''
          fields: [{field: a, type: text}, {field: a, as: c}, b] | cb
          drop: a | ''
          """)
  void anOrderSurvivesAsFarAsItHolds(String settings, String keys) {
    trial().run(pipeline(settings)).succeeded();

    assertThat(planned.get(0).order().stream().map(SortKey::field).collect(joining()))
        .isEqualTo(keys);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          fields: [] | set fields to pick
          fields: a, drop: b | use one or the other
          drop: bb | did you mean "b"
          drop: a, change: {field: a, as: c} | stands twice
          change: {field: a, as: b} | "b" already
          fields: {field: a, type: date} | field "a": integer does not convert to date
          fields: {field: b, type: date, decimal-separator: ","} | separators are for
          """)
  void aMistakeIsRefused(String settings, String reason) {
    assertThat(trial().refusal(pipeline(settings))).contains(reason);
  }
}
