package com.example.shout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Transform;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.Trial;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutboxTest {
  record None() {}

  private final List<String> published = new ArrayList<>();

  private Outcome post(Path folder, int count) {
    Rows rows = Rows.of("id: integer");
    IntStream.range(0, count).forEach(rows::row);
    Consumer<List<String>> service = published::addAll;
    Transform<None> poster =
        new Transform<>() {
          @Override
          public Plan plan(None settings, Planning planning) {
            return Plan.eachRowWith(
                context -> {
                  Outbox outbox = Outbox.of(service, context);
                  return row -> outbox.add("row " + row.position());
                });
          }
        };
    return new Trial(folder)
        .type("post", poster)
        .given("in", rows)
        .run("x: {type: post, from: in}");
  }

  @Test
  void messagesArePublishedWhenTheRunSucceeds(@TempDir Path folder) {
    post(folder, 2).succeeded();

    assertThat(published).containsExactly("row 0", "row 1");
  }

  @Test
  void nothingIsPublishedWhenItFails(@TempDir Path folder) {
    assertThat(post(folder, 101).failure()).contains("100 messages");
    assertThat(published).isEmpty();
  }
}
