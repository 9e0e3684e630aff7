package dev.millrace.studio.picture;

import com.fasterxml.jackson.annotation.JsonFormat;

/** A place on the canvas. In JSON it is {@code [x, y]}. */
@JsonFormat(shape = JsonFormat.Shape.ARRAY)
public record Point(double x, double y) {}
