package dev.millrace.studio.picture;

import static dev.millrace.studio.picture.Curve.SIDE;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One file's picture, in the colours of the page's light theme. */
final class Drawing {
  private static final int MARGIN = 70;
  private static final int LETTERS_IN_A_LINE = 22;
  private static final Pattern LINE =
      Pattern.compile("\\S.{0,%1$s}(?=\\s|$)|\\S.{0,%1$s}".formatted(LETTERS_IN_A_LINE - 1));
  private static final String TEXT = "#1b2430";
  private static final String QUIET = "#626e7e";
  private static final String ACCENT = "#0f766e";

  private enum Tone {
    HOP("#8793a3"),
    GOOD("#15803d"),
    BAD("#d02f2f");

    final String color;

    Tone(String color) {
      this.color = color;
    }
  }

  private final Outline outline;
  private final Icons icons = Icons.load();
  private final Svg svg = new Svg();
  private final Map<String, Point> places = new LinkedHashMap<>();
  private final Map<Outline.Link, Curve> curves = new LinkedHashMap<>();

  Drawing(Outline outline) {
    this.outline = outline;
    Iterator<Point> points =
        Arrangement.of(
                outline.steps().stream()
                    .map(step -> new Arrangement.Box(step.name(), step.at()))
                    .toList(),
                outline.links().stream()
                    .map(
                        link ->
                            new Arrangement.Link(
                                link.source(), link.target(), link.isForFailures()))
                    .toList())
            .iterator();
    outline.steps().forEach(step -> places.put(step.name(), points.next()));
    outline.links().stream()
        .distinct()
        .sorted(Comparator.comparing(Outline.Link::isForFailures))
        .collect(
            groupingBy(
                link -> Curve.pair(at(link.source()), at(link.target())),
                LinkedHashMap::new,
                toList()))
        .values()
        .forEach(this::addCurves);
  }

  /** Takes the links between the same two boxes. */
  private void addCurves(List<Outline.Link> links) {
    for (int index = 0; index < links.size(); index++) {
      Outline.Link link = links.get(index);
      boolean aside = link.isForFailures() && links.size() == 1;
      curves.put(
          link,
          Curve.between(at(link.source()), at(link.target()), aside, places.values())
              .inLane(index - (links.size() - 1) / 2.0));
    }
  }

  private Point at(String step) {
    return requireNonNull(places.get(step));
  }

  String svg() {
    List<Point> all =
        Stream.concat(places.values().stream(), curves.values().stream().map(Curve::middle))
            .toList();
    DoubleSummaryStatistics xs = all.stream().mapToDouble(Point::x).summaryStatistics();
    DoubleSummaryStatistics ys = all.stream().mapToDouble(Point::y).summaryStatistics();
    long left = Math.round(xs.getMin()) - MARGIN;
    long top = Math.round(ys.getMin()) - MARGIN / 2;
    long width = Math.round(xs.getMax()) + SIDE + MARGIN - left;
    long height = Math.round(ys.getMax()) + SIDE + MARGIN - top;
    svg.start(
        "svg",
        "xmlns",
        "http://www.w3.org/2000/svg",
        "width",
        width,
        "height",
        height,
        "viewBox",
        left + " " + top + " " + width + " " + height,
        "font-family",
        "Inter, system-ui, sans-serif",
        "font-size",
        11,
        "text-anchor",
        "middle");
    svg.start(
            "rect", "x", left, "y", top, "width", width, "height", height, "rx", 12, "fill",
            "#f6f7f9")
        .end();
    Stream.of(Tone.values()).forEach(this::arrowhead);
    curves.forEach(this::line);
    curves.forEach(this::label);
    outline.steps().forEach(this::box);
    return svg.end().toString();
  }

  private void arrowhead(Tone tone) {
    svg.start(
        "marker",
        "id",
        tone,
        "viewBox",
        "-6 -5 7 10",
        "markerWidth",
        5,
        "markerHeight",
        6,
        "orient",
        "auto");
    svg.start("path", "d", "M-6,-4.5 L1,0 L-6,4.5z", "fill", tone.color).end().end();
  }

  private static Tone toneOf(Outline.Link link) {
    return link.isForFailures()
        ? Tone.BAD
        : link.output().equals("on-success") ? Tone.GOOD : Tone.HOP;
  }

  private void line(Outline.Link link, Curve curve) {
    svg.start(
            "path",
            "d",
            curve.path(),
            "fill",
            "none",
            "stroke",
            toneOf(link).color,
            "stroke-width",
            1.6,
            "stroke-dasharray",
            link.isForFailures() ? "5 4" : "none",
            "marker-end",
            "url(#" + toneOf(link) + ")")
        .end();
  }

  private void label(Outline.Link link, Curve curve) {
    double words = link.label().isEmpty() ? 0 : 6.2 * link.label().length() + 6;
    double width = Math.rint(18 * link.marks().size() + words + 6);
    if (link.marks().isEmpty() && words == 0) {
      return;
    }
    double x = curve.middle().x() - width / 2;
    double y = curve.middle().y();
    svg.start(
            "rect", "x", x, "y", y - 11, "width", width, "height", 22, "rx", 11, "fill", "white",
            "stroke", "#e0e4e9")
        .end();
    for (String mark : link.marks()) {
      glyph(
          icons.path(mark),
          x + 5,
          y - 7,
          14,
          toneOf(link) == Tone.HOP ? ACCENT : toneOf(link).color);
      x += 18;
    }
    if (words > 0) {
      svg.start("text", "x", Math.rint(x + 3 + words / 2), "y", y + 4, "fill", QUIET)
          .text(link.label())
          .end();
    }
  }

  private void box(Outline.Step step) {
    Point at = at(step.name());
    svg.start("g", "transform", "translate(" + Math.round(at.x()) + " " + Math.round(at.y()) + ")");
    svg.start("title").text(step.name()).end();
    svg.start(
            "rect",
            "width",
            SIDE,
            "height",
            SIDE,
            "rx",
            14,
            "fill",
            "white",
            "stroke",
            "#c6cdd6",
            "stroke-width",
            1.5)
        .end();
    glyph(icons.pathOfType(step.type()), 16, 16, 28, icons.familyOf(step.type()).color());
    String badge = badgeOf(step);
    if (!badge.isEmpty()) {
      int width = 7 * badge.length() + 12;
      svg.start("rect", "x", -10, "y", -9, "width", width, "height", 18, "rx", 9, "fill", TEXT)
          .end();
      svg.start("text", "x", width / 2 - 10, "y", 4, "fill", "white", "font-weight", 700)
          .text(badge)
          .end();
    }
    int y = SIDE + 18;
    for (String line :
        LINE.matcher(step.name()).results().limit(2).map(MatchResult::group).toList()) {
      svg.start("text", "x", SIDE / 2, "y", y, "fill", TEXT, "font-size", 12.5, "font-weight", 600)
          .text(line)
          .end();
      y += 15;
    }
    if (!step.name().equalsIgnoreCase(step.type().replace('-', ' '))) {
      svg.start("text", "x", SIDE / 2, "y", y, "fill", QUIET).text(step.type()).end();
    }
    svg.end();
  }

  private String badgeOf(Outline.Step step) {
    String copies = step.copies();
    if (copies == null) {
      return Objects.requireNonNullElse(step.role(), "");
    }
    return copies.equals("1") ? "" : copies.equals("auto") ? copies : "x" + copies;
  }

  private void glyph(String path, double x, double y, int size, String color) {
    svg.start(
            "path",
            "d",
            path,
            "transform",
            String.format(Locale.ROOT, "translate(%.0f %.0f) scale(%.3f)", x, y, size / 24.0),
            "fill",
            "none",
            "stroke",
            color,
            "stroke-width",
            1.9,
            "stroke-linecap",
            "round",
            "stroke-linejoin",
            "round")
        .end();
  }
}
