package dev.millrace.studio.picture;

import java.util.Collection;
import java.util.List;
import java.util.Locale;

/** The line between two boxes, as the page's curve.ts draws it. */
record Curve(Point start, Point end, double reach, double sway, double bend, double lastX) {
  /** The side of a box. */
  static final int SIDE = 60;

  private static final int ARC = 90;
  private static final int DROP = 100;

  /** How far apart two lines between the same boxes are at their middles. */
  private static final int LANE = 32;

  /** The places of two boxes. Where one stands over the other, the ways there and back are one. */
  static List<Point> pair(Point from, Point to) {
    return Math.abs(from.x() - to.x()) < SIDE && to.y() < from.y()
        ? List.of(to, from)
        : List.of(from, to);
  }

  /**
   * One that goes aside drops at once and then runs level. One that would run through another box
   * arcs over it, and one that goes back, under.
   */
  static Curve between(Point from, Point to, boolean aside, Collection<Point> boxes) {
    Point start = new Point(from.x() + SIDE, from.y() + SIDE / 2.0);
    Point end = new Point(to.x(), to.y() + SIDE / 2.0);
    if (end.x() < start.x()) {
      return new Curve(start, end, ARC, 0, 1.5 * ARC, end.x());
    } else if (aside && end.y() > start.y() + SIDE && end.x() > start.x() + DROP) {
      return new Curve(start, new Point(start.x() + DROP, end.y()), DROP / 2.0, 0, 0, end.x());
    }
    return boxes.stream().anyMatch(box -> blocks(box, from, to))
        ? new Curve(start, end, SIDE, 0, -ARC, end.x())
        : new Curve(start, end, (end.x() - start.x()) / 2, 0, 0, end.x());
  }

  /** Takes its place among the lines between the same boxes, counted from their middle. */
  Curve inLane(double lane) {
    // The middle moves three quarters as far as the control points. Steep lines part sideways too.
    double shift = lane * LANE / 0.75;
    double slope = Math.sin(Math.atan2(end.y() - start.y(), end.x() - start.x()));
    double sideways = (end.x() < start.x() ? shift : -shift) * slope;
    return new Curve(start, end, reach, sideways, bend + shift, lastX);
  }

  private static boolean blocks(Point box, Point from, Point to) {
    double along = (box.x() - from.x()) / (to.x() - from.x());
    return box.x() > from.x() + SIDE
        && box.x() < to.x() - SIDE
        && Math.abs(from.y() + along * (to.y() - from.y()) - box.y()) < SIDE / 2.0;
  }

  Point middle() {
    return new Point(
        (start.x() + end.x()) / 2 + 0.75 * sway, (start.y() + end.y()) / 2 + 0.75 * bend);
  }

  String path() {
    return String.format(
        Locale.ROOT,
        "M%.0f,%.0f C%.0f,%.0f %.0f,%.0f %.0f,%.0f H%.0f",
        start.x(),
        start.y(),
        start.x() + reach + sway,
        start.y() + bend,
        end.x() - reach + sway,
        end.y() + bend,
        end.x(),
        end.y(),
        lastX);
  }
}
