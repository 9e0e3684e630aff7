package dev.millrace.libraries.aggregates;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Transform;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Task;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.Trial;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ByteStringsTest {
  @Property(tries = 100, seed = "1")
  void stringsAreWhatWasSetAndAppendedWhateverTheMemory(@ForAll long seed) {
    Random random = new Random(seed);
    inACopy(1 << random.nextInt(16), context -> compareWithAList(random, context));
  }

  private static void compareWithAList(Random random, Context context) {
    List<ByteArrayOutputStream> expected = new ArrayList<>();
    try (ByteStrings strings = new ByteStrings(context)) {
      for (int step = 0; step < 300; step++) {
        if (step % 20 == 0) {
          expected.add(new ByteArrayOutputStream());
          strings.grow(expected.size());
        }
        int changed = random.nextInt(expected.size());
        byte[] data = new byte[2 + random.nextInt(1 << random.nextInt(12))];
        random.nextBytes(data);
        if (random.nextInt(4) == 0) {
          expected.get(changed).reset();
          strings.set(changed, data, 1, data.length - 1);
        } else {
          strings.append(changed, data, 1, data.length - 1);
        }
        expected.get(changed).write(data, 1, data.length - 2);
        int read = random.nextInt(expected.size());
        assertThat(Arrays.copyOf(strings.bytes(read), strings.length(read)))
            .isEqualTo(expected.get(read).toByteArray());
      }
    }
  }

  private static void inACopy(long memory, Task task) {
    Outcome outcome =
        new Trial(Path.of("target"))
            .type("probe", new Probe(task))
            .memory(memory)
            .run("probe: {type: probe}", "probe");
    assertThat(outcome.rows("probe").size()).isZero();
  }

  private record Probe(Task task) implements Transform<Probe.Settings> {
    record Settings() {}

    @Override
    public Plan plan(Settings settings, Planning planning) {
      return Plan.of(task);
    }
  }
}
