package dev.millrace.actions.fileexists;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.file.Location;
import dev.millrace.engine.file.LocalStorage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WatchTest {
  @TempDir Path folder;
  private Duration clock = Duration.ZERO;

  /** Watches while a sender adds to in/a.csv at every pause between two seconds. */
  private Optional<String> watch(String file, int wait, int stableFor, int from, int until)
      throws InterruptedException {
    Watch.Time time =
        new Watch.Time() {
          @Override
          public long now() {
            return clock.toNanos();
          }

          @Override
          public void pass(long nanos) {
            clock = clock.plusNanos(nanos);
            if (clock.toSeconds() >= from && clock.toSeconds() < until) {
              append();
            }
          }
        };
    Location location = new Location(file, folder);
    FileExists.Settings settings =
        new FileExists.Settings(
            location,
            Duration.ofSeconds(wait),
            Duration.ofSeconds(stableFor),
            true,
            false,
            null,
            null);
    return new Watch(settings, LocalStorage.INSTANCE, time).objection(message -> {});
  }

  private void append() {
    try {
      Path file = Files.createDirectories(folder.resolve("in")).resolve("a.csv");
      Files.writeString(file, "x", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void endsSoonAfterTheFileArrives() throws InterruptedException {
    assertThat(watch("in/a.csv", 60, 0, 10, 99)).isEmpty();
    assertThat(clock.toSeconds()).isEqualTo(10);
  }

  @Test
  void givesUpWhenTheTimeIsUp() throws InterruptedException {
    assertThat(watch("in/a.csv", 60, 5, 61, 99))
        .contains("there is no " + folder.resolve("in/a.csv"));
    assertThat(clock).hasSeconds(60);
  }

  @ParameterizedTest
  @ValueSource(strings = {"in/a.csv", "in/*.csv", "in"})
  void waitsUntilTheWritingHasStopped(String file) throws InterruptedException {
    assertThat(watch(file, 60, 5, 10, 30)).isEmpty();
    assertThat(clock.toSeconds()).isEqualTo(34);
  }

  @Test
  void aFileThatCameInTimeMayProveStableAfterIt() throws InterruptedException {
    assertThat(watch("in/a.csv", 60, 20, 58, 59)).isEmpty();
    assertThat(clock.toSeconds()).isEqualTo(78);
  }

  @Test
  void aFileThatKeepsGrowingDoesNotCount() throws InterruptedException {
    assertThat(watch("in/a.csv", 60, 5, 10, 999))
        .contains(folder.resolve("in/a.csv") + " is still changing");
    assertThat(clock.toSeconds()).isEqualTo(60);
  }
}
