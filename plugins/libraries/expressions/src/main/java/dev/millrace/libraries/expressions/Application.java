package dev.millrace.libraries.expressions;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.data.Column;
import dev.millrace.api.data.Type;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A kernel and its operands, all of which are evaluated for every row. */
final class Application implements ExpressionNode {
  private final Kernel kernel;
  private final Type type;
  private final Span span;
  private final List<Term> operands;

  /** The operand with the longest chain of applications below it, or -1 if none has one. */
  private final int spine;

  private final int height;
  private final boolean canFail;

  /** The text field on which alone its value depends, if there is one. */
  private final @Nullable ExpressionNode soleText;

  Application(Kernel kernel, Type type, Span span, List<Term> operands) {
    this.kernel = kernel;
    this.type = type;
    this.span = span;
    this.operands = List.copyOf(operands);
    int tallest = -1;
    int below = 0;
    for (int i = 0; i < operands.size(); i++) {
      if (operands.get(i).node() instanceof Application operand && operand.height > below) {
        tallest = i;
        below = operand.height;
      }
    }
    spine = tallest;
    height = below + 1;
    boolean fallible = kernel.canFail();
    for (Term operand : operands) {
      fallible |= operand.node().canFail();
    }
    canFail = fallible;
    soleText = kernel.isPure() ? soleText(operands) : null;
  }

  private static @Nullable ExpressionNode soleText(List<Term> operands) {
    ExpressionNode sole = null;
    for (Term operand : operands) {
      if (!operand.isConstant()) {
        ExpressionNode source =
            operand.node() instanceof Application inner ? inner.soleText : operand.node();
        if (!(source instanceof FieldValue) || (sole != null && sole != source)) {
          return null;
        }
        sole = source;
      }
    }
    return sole != null && sole.type() == Type.TEXT ? sole : null;
  }

  @Override
  public boolean canFail() {
    return canFail;
  }

  @Override
  public Type type() {
    return type;
  }

  @Override
  public List<ExpressionNode> children() {
    return ExpressionNode.nodesOf(operands);
  }

  ExpressionNode operand(int index) {
    return operands.get(index).node();
  }

  Kernel kernel() {
    return kernel;
  }

  /** Returns the field that this only widens, if it does. */
  @Nullable ExpressionNode widenedField() {
    return kernel instanceof NumericWidening && operands.get(0).node() instanceof FieldValue field
        ? field
        : null;
  }

  /** A chain such as {@code a + b + c} may be very long, so it is followed in a loop. */
  @Override
  public Column evaluate(Frame frame) {
    Deque<Application> chain = new ArrayDeque<>();
    Column result = null;
    for (Application link = this; link != null && result == null; link = link.below()) {
      if (link.soleText != null && (chain.isEmpty() || chain.peek().soleText == null)) {
        CodedResults coded = CodedResults.of(link, link.soleText, frame, frame.size());
        result = coded == null ? null : coded.column();
      }
      if (result == null) {
        chain.push(link);
      }
    }
    while (!chain.isEmpty()) {
      result = chain.pop().apply(result, frame);
    }
    return requireNonNull(result);
  }

  private @Nullable Application below() {
    return spine < 0 ? null : (Application) operands.get(spine).node();
  }

  @Override
  public int select(Frame frame, int[] rows, int count) {
    CodedResults coded = soleText == null ? null : CodedResults.of(this, soleText, frame, count);
    if (coded != null) {
      return coded.select(rows, count);
    }
    if (kernel instanceof ComparisonKernel comparison
        && comparison != ComparisonKernel.NOT_DISTINCT) {
      Column left = atHand(0, frame);
      Column right = atHand(1, frame);
      if (left != null && right != null) {
        return comparison.select(left, right, rows, count);
      }
    }
    return ExpressionNode.super.select(frame, rows, count);
  }

  /** Returns an operand's values, unless they have to be computed. */
  private @Nullable Column atHand(int operand, Frame frame) {
    ExpressionNode node = operands.get(operand).node();
    return node instanceof Literal literal
        ? literal.value()
        : node instanceof FieldValue ? frame.column(node) : null;
  }

  private Column apply(@Nullable Column ofSpine, Frame frame) {
    frame.checkCancelled();
    Column[] columns = new Column[operands.size()];
    long computedBytes = 0;
    for (int i = 0; i < columns.length; i++) {
      ExpressionNode node = operands.get(i).node();
      if (i == spine && ofSpine != null) {
        columns[i] = ofSpine;
      } else if (node instanceof Literal literal) {
        columns[i] = literal.value();
      } else {
        columns[i] = node.evaluate(frame);
        computedBytes += node instanceof FieldValue ? 0 : columns[i].bytes();
        frame.checkRoom(computedBytes);
      }
    }
    return kernel.apply(new KernelOperands(columns, operands, span, frame));
  }
}
