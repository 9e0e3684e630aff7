package dev.millrace.transforms.hold;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Transform;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.Trial;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HoldTest {
  private static final long ROWS = 200_000;

  private final AtomicLong counted = new AtomicLong();
  private final Set<Long> countsSeen = new HashSet<>();
  private final AtomicLong passed = new AtomicLong();

  record None() {}

  static final class Fork implements Transform<None> {
    @Override
    public Plan plan(None settings, Planning planning) {
      return Plan.eachBatch(context -> context::emit);
    }
  }

  final class Counter implements Transform<None> {
    @Override
    public Plan plan(None settings, Planning planning) {
      return Plan.eachBatch(
          context ->
              batch -> {
                counted.addAndGet(batch.size());
                context.emit(batch);
              });
    }
  }

  final class Witness implements Transform<None> {
    @Override
    public Plan plan(None settings, Planning planning) {
      return Plan.eachBatch(
              context ->
                  batch -> {
                    countsSeen.add(counted.get());
                    passed.addAndGet(batch.size());
                  })
          .withSideEffect("looks at the count");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"count", "{main: rows, until: count}"})
  void noRowLeavesBeforeTheEndThoughTheyDoNotFitInMemory(String from, @TempDir Path folder) {
    Rows rows = Rows.of("n: integer");
    LongStream.range(0, ROWS).forEach(rows::row);
    new Trial(folder)
        .given("in", rows)
        .type("counter", new Counter())
        .type("fork", new Fork())
        .type("witness", new Witness())
        .batchRows(500)
        .queueBatches(2)
        .run(
            """
            rows: {type: fork, from: in, send: copy}
            count: {type: counter, from: rows}
            held: {type: hold, from: %s}
            out: {type: witness, from: held}
            """
                .formatted(from))
        .succeeded();
    assertThat(countsSeen).containsExactly(ROWS);
    assertThat(passed).hasValue(ROWS);
  }
}
