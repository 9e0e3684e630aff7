package dev.millrace.studio.picture;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArrangementTest {
  private static List<Arrangement.Box> boxes(int count) {
    return IntStream.range(0, count).mapToObj(box -> new Arrangement.Box("" + box, null)).toList();
  }

  private static Arrangement.Link link(int source, int target) {
    return new Arrangement.Link("" + source, "" + target, false);
  }

  @Test
  void readersFanOutEvenlyAroundTheirSource() {
    assertThat(Arrangement.of(boxes(3), List.of(link(0, 1), link(0, 2))))
        .containsExactly(new Point(0, 60), new Point(180, 0), new Point(180, 120));
  }

  @Test
  void aBoxThatTheUserHasPlacedStaysAndTheOthersGoBelow() {
    Point placed = new Point(33, 500);

    assertThat(
            Arrangement.of(
                List.of(new Arrangement.Box("a", placed), new Arrangement.Box("b", null)),
                List.of()))
        .containsExactly(placed, new Point(0, 620));
  }

  @Test
  void noTwoBoxesOverlapWhateverTheLinks() {
    Random random = new Random(7);
    for (int round = 0; round < 200; round++) {
      int count = 1 + random.nextInt(20);
      List<Arrangement.Link> links =
          Stream.generate(
                  () ->
                      new Arrangement.Link(
                          "" + random.nextInt(count),
                          "" + random.nextInt(count),
                          random.nextInt(4) == 0))
              .limit(random.nextInt(2 * count))
              .toList();

      List<Point> points = Arrangement.of(boxes(count), links);

      assertThat(points)
          .allSatisfy(
              point ->
                  assertThat(points)
                      .filteredOn(
                          other ->
                              Math.abs(other.x() - point.x()) < 100
                                  && Math.abs(other.y() - point.y()) < 100)
                      .hasSize(1));
    }
  }
}
