package dev.millrace.hop.transform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.yaml.RefusedException;
import dev.millrace.hop.fixtures.HopTrial;
import java.nio.file.Path;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HopsTest {
  private static final String PARTITIONED =
      "partitioning{method=ModPartitioner schema_name=two field_name=id}";

  @TempDir Path folder;

  private HopTrial numbers(int count, String options) {
    return new HopTrial(folder)
        .grid(
            "g",
            "id: Integer",
            IntStream.rangeClosed(1, count).mapToObj(Integer::toString).toArray(String[]::new))
        .then("s", "Dummy", options);
  }

  @Test
  void rowsAreDistributedInTheOrderOfTheHopsAndNotOfTheTransforms() {
    HopTrial trial =
        numbers(4, "").add("a", "Dummy", "").add("b", "Dummy", "").hop("s", "b").hop("s", "a");

    assertThat(trial.rows("b")).containsExactly("id: integer", "1", "3");
    assertThat(trial.rows("a")).containsExactly("id: integer", "2", "4");
  }

  @Test
  void eachCopyTakesATurn() {
    HopTrial trial =
        numbers(8, "").then("a", "Dummy", "copies=3").add("b", "Dummy", "").hop("s", "b");

    assertThat(trial.rows("b")).containsExactly("id: integer", "4", "8");
    assertThat(trial.rows("a")).containsExactly("id: integer", "1", "2", "3", "5", "6", "7");
  }

  private HopTrial withTwoReaders(String first, String second) {
    HopTrial trial =
        numbers(3, "").then("a", "Dummy", first).add("b", "Dummy", second).hop("s", "b");
    trial.write("project-config.json", "{}");
    trial.write("metadata/partition/two.json", "{\"partitionIDs\": [\"x\", \"y\"]}");
    return trial;
  }

  @Test
  void eachPartitionedReaderGetsEveryRow() {
    HopTrial trial = withTwoReaders(PARTITIONED, PARTITIONED);

    assertThat(trial.rows("a")).containsExactly("id: integer", "1", "2", "3");
    assertThat(trial.rows("b")).containsExactly("id: integer", "1", "2", "3");
  }

  @Test
  void rowsCannotBeDistributedBothToPartitionsAndToOthers() {
    assertThat(withTwoReaders(PARTITIONED, "").refusal())
        .contains("s: distributing", "not supported");
  }

  @Test
  void mirroredRowsAreNotMirroredAgainOnTheSameSchema() {
    String mirrored = "partitioning{method='Mirror to all partitions' schema_name=two}";
    HopTrial trial = withTwoReaders(mirrored, mirrored).add("c", "Dummy", mirrored).hop("a", "c");

    assertThat(trial.run().transform("c").read()).isEqualTo(6);
  }

  @Test
  void aHopFindsItsTransformsInAnyCase() {
    assertThat(numbers(1, "").add("a", "Dummy", "").hop("S", "A").rows("a"))
        .containsExactly("id: integer", "1");
  }

  @Test
  void theUserIsToldOfAHopThatLeadsNowhere() {
    HopTrial trial = numbers(1, "").hop("s", "gone");

    assertThat(HopTrial.engine().check(trial.save("p.hpl"), trial.options()))
        .singleElement()
        .asString()
        .contains("from s to gone is left out");
  }

  @Test
  void aCircleIsBlamedOnATransformInIt() {
    HopTrial trial =
        new HopTrial(folder)
            .add("end", "Dummy", "")
            .add("a", "Dummy", "")
            .then("b", "Dummy", "")
            .hop("b", "a")
            .hop("b", "end");

    assertThat(trial.refusal()).contains("b: transforms wait for each other");
  }

  @Test
  void copiedRowsReachEveryCopyAndTheUserIsTold() {
    HopTrial trial =
        numbers(2, "distribute=N").then("a", "Dummy", "copies=3").then("end", "Dummy", "");

    assertThat(trial.rows("end"))
        .containsExactlyInAnyOrder("id: integer", "1", "1", "1", "2", "2", "2");
    assertThat(HopTrial.engine().check(trial.save("p.hpl"), trial.options()))
        .singleElement()
        .asString()
        .contains("each of the 3 copies of a gets every row");
  }

  @Test
  void eachCopyOfASourceGivesAllItsRowsAndEqualNumbersOfCopiesPairUp() {
    HopTrial trial =
        new HopTrial(folder)
            .add("g", "RowGenerator", "limit=4 copies=3 distribute=N")
            .then("a", "Dummy", "copies=3");

    assertThat(trial.run().transform("a").read()).isEqualTo(12);
  }

  @Test
  void aDisabledHopSwitchesOffWhatLiesBehindItWhateverItsType() {
    HopTrial trial =
        numbers(2, "")
            .then("a", "Dummy", "")
            .add("off", "SapInput", "")
            .hop("s", "off", false)
            .add("idle", "Dummy", "")
            .then("after", "Dummy", "")
            .hop("s", "idle", false);

    assertThat(trial.run().transform("a").read()).isEqualTo(2);
  }

  @Test
  void aPlainPipelineIsConvertedOneToOne() {
    HopTrial trial =
        new HopTrial(folder)
            .parameter("ROWS", "10")
            .add("g", "RowGenerator", "limit=${ROWS} distribute=N")
            .then("a", "Dummy", "")
            .add("b", "Dummy", "")
            .hop("g", "b");

    assertThat(trial.convert())
        .startsWith(
            """
        parameters:
          ROWS: '10'
        transforms:
          g: {type: generate, send: copy, with: {rows: '${ROWS}'}}
          a: {type: dummy, from: g}
          b: {type: dummy, from: g}
        """);
  }

  @Test
  void aConvertedFileFailsIfAValueThatShapedItIsChanged() {
    HopTrial trial =
        new HopTrial(folder).parameter("N", "2").add("g", "RowGenerator", "limit=1 copies=${N}");
    Path converted = trial.write("p.yaml", trial.convert());

    assertThat(
            HopTrial.engine().plan(converted, new dev.millrace.engine.Options()).run().succeeded())
        .isTrue();
    assertThat(
            HopTrial.engine()
                .plan(converted, new dev.millrace.engine.Options().parameter("N", "3"))
                .run()
                .failure()
                .orElseThrow()
                .message())
        .contains("only for the default of N");
  }

  @Test
  void anyGraphOfHopsAndCopiesMovesAsManyRowsAsHopWould() {
    Random random = new Random(5);
    for (int round = 0; round < 40; round++) {
      HopTrial trial = new HopTrial(folder);
      int size = 3 + random.nextInt(4);
      int[] copies = random.ints(size, 1, 4).toArray();
      double[] rows = new double[size];
      rows[0] = 554_400.0 * copies[0];
      for (int from = 0; from < size; from++) {
        boolean distributes = random.nextBoolean();
        trial.add(
            "t" + from,
            from == 0 ? "RowGenerator" : "Dummy",
            "copies=%s distribute=%s %s"
                .formatted(copies[from], distributes, from == 0 ? "limit=554400" : ""));
        int source = from;
        int[] readers =
            IntStream.range(from + 1, size)
                .filter(to -> to == source + 1 || random.nextInt(3) == 0)
                .toArray();
        IntUnaryOperator lanes = to -> copies[to] == copies[source] ? 1 : copies[to];
        for (int to : readers) {
          trial.hop("t" + from, "t" + to);
          rows[to] +=
              rows[from]
                  * lanes.applyAsInt(to)
                  / (distributes ? IntStream.of(readers).map(lanes).sum() : 1);
        }
      }
      trial.then("end", "Dummy", "");
      try {
        assertThat((double) trial.run().transform("end").read())
            .as(trial.convert())
            .isCloseTo(rows[size - 1], org.assertj.core.data.Offset.offset(200.0));
      } catch (RefusedException e) {
        assertThat(e).hasMessageContaining("which get other rows too");
      }
    }
  }
}
