package dev.millrace.soak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.engine.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

@Tag("slow")
class SoakIT {
  @TempDir Path folder;

  @Test
  void aSliceWithEveryFaultKeepsEveryPromise() throws Exception {
    Fault[] faults =
        Stream.of(Fault.values())
            .filter(fault -> !fault.needsTables && fault != Fault.OPTIMISER)
            .toArray(Fault[]::new);
    Tally tally = new Tally(report -> {});

    new Soak(Command.INSTALLATION, folder, tally)
        .run(0, 200, seed -> seed < faults.length ? faults[(int) seed] : Fault.of(seed, false));

    assertThat(tally.failures()).isEmpty();
    assertThat(List.of("not optimised", "read s3", "read parquet", "wrote sqlite", "wrote xml"))
        .allMatch(what -> tally.runsWith(what) > 0);
    assertThat(tally.counts())
        .containsOnlyKeys(faults)
        .allSatisfy(
            (fault, counts) -> {
              if (fault != Fault.NONE && !fault.needsProcess) {
                assertThat(counts.struck()).as(fault.toString()).isPositive();
              }
            });
  }

  @ParameterizedTest
  @CsvSource({
    "9645, a download that cannot be read back is no damaged workbook",
    "9800, fifty copies leave the engine its part of a heap of 12 MB"
  })
  void aRareCaseKeepsEveryPromise(long seed, String what) throws Exception {
    Tally tally = new Tally(report -> {});

    new Soak(Command.INSTALLATION, folder, tally).run(seed, 1, each -> Fault.of(each, false));

    assertThat(tally.failures()).as(what).isEmpty();
  }

  @Test
  void runsThatOverlapOnTablesEndAsIfTheyHadRunInTurn() throws Exception {
    Tally tally = new Tally(report -> {});

    new Soak(Command.INSTALLATION, folder, tally).run(0, 60, seed -> Fault.of(seed, true));

    assertThat(tally.failures()).isEmpty();
    assertThat(tally.counts().get(Fault.OVERLAP_THROWS).struck()).isPositive();
  }

  @Test
  void incrementalLoadsThatAreKilledNeitherLoseNorDoubleARow() throws Exception {
    Tally tally = new Tally(report -> {});

    new Soak(Command.INSTALLATION, folder, tally)
        .run(2, 2, seed -> seed == 2 ? Fault.INCREMENTAL_SIGKILL : Fault.LISTING_SIGKILL);

    assertThat(tally.failures()).isEmpty();
    assertThat(tally.counts().values()).extracting(Tally.Counts::published).containsExactly(1, 1);
  }

  @Test
  void theManualsCommandsEachRunTheirFirstCase() throws IOException {
    System.setProperty("millrace.root", "../..");
    List<String> commands =
        Files.readAllLines(Path.of("../../docs/stress.md")).stream()
            .filter(line -> line.startsWith("checks/soak/run"))
            .map(line -> line.replaceAll("^checks/soak/run|#.*", "") + " --runs 1")
            .toList();

    assertThat(commands)
        .isNotEmpty()
        .allSatisfy(
            command ->
                assertThat(
                        new CommandLine(new SoakCommand())
                            .setOverwrittenOptionsAllowed(true)
                            .execute(command.strip().split(" +", -1)))
                    .isZero());
  }

  @Test
  void aLostRowAndALeftoverAreNoticed() throws IOException {
    RandomPipeline pipeline = new RandomPipeline(new Dice(1), 10, false, null, false);
    try (Engine engine = Command.INSTALLATION.engine();
        Site site = new Site(engine, folder, pipeline)) {
      Path out = folder.resolve(RandomPipeline.OUT);
      Path leftover = Files.createFile(out.resolve(".millrace-1.tmp"));
      assertThatThrownBy(() -> site.check(false)).hasMessageContaining(".millrace-1.tmp");
      Files.delete(leftover);

      for (Map.Entry<String, String> file : pipeline.after.entrySet()) {
        Files.createDirectories(out.resolve(file.getKey()).getParent());
        Files.writeString(out.resolve(file.getKey()), Row.HEADER);
      }

      assertThatThrownBy(() -> site.check(true)).hasMessageContaining(":2 is the end");
    }
  }
}
