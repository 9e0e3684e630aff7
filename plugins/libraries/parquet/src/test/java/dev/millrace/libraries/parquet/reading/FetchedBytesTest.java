package dev.millrace.libraries.parquet.reading;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.file.RemoteFile;
import dev.millrace.libraries.parquet.reading.FetchedBytes.Range;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class FetchedBytesTest {
  private static final int SIZE = 400_000;

  @Property(seed = "1", tries = 200)
  void anyReadsGiveTheBytesOfTheFile(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    Server file = new Server();
    List<Range> expected = new ArrayList<>();
    for (int count = random.nextInt(6); count > 0; count--) {
      int from = random.nextInt(SIZE);
      expected.add(new Range(from, from + random.nextInt(SIZE / 2)));
    }
    FileBytes fetched = new FetchedBytes(file, expected, 1L << random.nextInt(21));

    for (int read = 0, position = 0; read < 100; read++) {
      position = Math.floorMod(position + random.nextInt(-600, 1 << random.nextInt(19)), SIZE);
      int length = random.nextInt(1 + Math.min(SIZE - position, 1 << random.nextInt(17)));

      assertThat(fetched.bytes(position, length))
          .isEqualTo(Arrays.copyOfRange(file.bytes, position, position + length));
    }
  }

  @Test
  void neighboursThatFitTakeOneRequestAndWhatIsNeverReadTakesNone() throws IOException {
    Server file = new Server();
    List<Range> expected =
        List.of(new Range(5000, 9000), new Range(100, 5000), new Range(20_000, 30_000));
    FileBytes fetched = new FetchedBytes(file, expected, SIZE);

    fetched.bytes(5000, 512);
    fetched.bytes(100, 4900);

    assertThat(file.requests).containsExactly(new Range(100, 9000));
  }

  @Test
  void columnsThatDoNotFitAreFetchedOnceInPieces() throws IOException {
    Server file = new Server();
    FileBytes fetched =
        new FetchedBytes(
            file, List.of(new Range(0, SIZE / 2), new Range(SIZE / 2, SIZE)), SIZE / 4);

    for (int page = 0; page < SIZE / 2; page += 10_000) {
      for (int column : List.of(0, SIZE / 2)) {
        fetched.bytes(column + page, 512);
        fetched.bytes(column + page + 20, 10_000 - 20);
      }
    }

    assertThat(file.requests).hasSize(8);
    assertThat(file.requests.stream().mapToLong(range -> range.to() - range.from()).sum())
        .isEqualTo(SIZE);
  }

  private static final class Server implements RemoteFile {
    final byte[] bytes = new byte[SIZE];
    final List<Range> requests = new ArrayList<>();

    Server() {
      new Random(1).nextBytes(bytes);
    }

    @Override
    public void readFully(long position, byte[] into, int offset, int length) {
      requests.add(new Range(position, position + length));
      System.arraycopy(bytes, (int) position, into, offset, length);
    }

    @Override
    public String name() {
      return "remote";
    }

    @Override
    public OptionalLong size() {
      return OptionalLong.of(SIZE);
    }

    @Override
    public InputStream open() {
      throw new UnsupportedOperationException();
    }

    @Override
    public SeekableByteChannel channel() {
      throw new UnsupportedOperationException();
    }
  }
}
