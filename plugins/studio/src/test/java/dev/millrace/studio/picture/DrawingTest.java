package dev.millrace.studio.picture;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DrawingTest {
  private static String svg(Point second, String... outputs) {
    return new Drawing(
            new Outline(
                List.of(
                    new Outline.Step("a", "switch", null, null, new Point(0, 0)),
                    new Outline.Step("b", "dummy", null, null, second)),
                Stream.of(outputs)
                    .map(output -> new Outline.Link("a", output, "b", "main", null, false, null))
                    .toList()))
        .svg();
  }

  @Test
  void hopsBetweenTheSameBoxesAreDrawnApartWithThatForErrorsLowest() {
    assertThat(svg(new Point(200, 0), "errors", "large", "small"))
        .containsSubsequence(
            "M60,30 C130,-13 130,-13 200,30",
            "M60,30 C130,30 130,30 200,30",
            "M60,30 C130,73 130,73 200,30",
            "stroke-dasharray=\"5 4\"",
            ">large<",
            ">small<");
  }

  @Test
  void steepOnesPartSidewaysToo() {
    assertThat(svg(new Point(60, 300), "large", "small"))
        .contains("M60,30 C81,9 81,309 60,330", "M60,30 C39,51 39,351 60,330");
  }
}
