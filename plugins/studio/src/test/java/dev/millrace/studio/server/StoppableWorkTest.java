package dev.millrace.studio.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class StoppableWorkTest {
  private final StoppableWork work = new StoppableWork();

  @Test
  void aStopInterruptsTheWork() throws InterruptedException {
    CountDownLatch interrupted = new CountDownLatch(1);

    assertThatThrownBy(
            () ->
                work.await(
                    "a",
                    () -> {
                      work.stop("a");
                      if (Thread.interrupted()) {
                        interrupted.countDown();
                      }
                      return "too late";
                    }))
        .hasMessage("It was stopped.");
    interrupted.await();
  }

  @Test
  void aStopThatComesFirstKeepsOnlyThatWorkFromBeginning() {
    AtomicBoolean begun = new AtomicBoolean();
    work.stop("a");

    assertThatThrownBy(() -> work.await("a", () -> "" + begun.getAndSet(true)))
        .hasMessage("It was stopped.");
    assertThat(work.await("b", () -> "done")).isEqualTo("done");
    assertThat(begun).isFalse();
  }
}
