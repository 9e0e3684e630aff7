package dev.millrace.libraries.expressions;

import dev.millrace.api.data.BytesColumn;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.Type;

/** A part of a compiled expression. It never changes. */
interface Node {
  Type type();

  /** Returns a value for each row of a frame, and tells the frame of those that fail. */
  Column evaluate(Frame frame);

  /** The value of a field. */
  record FieldValue(int index, Type type) implements Node {
    @Override
    public Column evaluate(Frame frame) {
      return frame.column(this);
    }
  }

  /** A constant, held as a column of one row. */
  record Literal(Column value) implements Node {
    @Override
    public Type type() {
      return value.type();
    }

    @Override
    public Column evaluate(Frame frame) {
      if (value instanceof BytesColumn bytes) {
        frame.checkRoom((long) bytes.length(0) * frame.size());
      }
      return value.take(new int[frame.size()], frame.size());
    }
  }

  /** A value that a {@link Binding} computes once for several uses, as {@code between} needs. */
  record Subject(Type type) implements Node {
    @Override
    public Column evaluate(Frame frame) {
      return frame.column(this);
    }
  }

  /** A body that uses a {@link Subject}. */
  record Binding(Node subject, Node value, Node body) implements Node {
    @Override
    public Type type() {
      return body.type();
    }

    @Override
    public Column evaluate(Frame frame) {
      frame.bind(subject, value.evaluate(frame));
      Column result = body.evaluate(frame);
      frame.unbind(subject);
      return result;
    }
  }
}
