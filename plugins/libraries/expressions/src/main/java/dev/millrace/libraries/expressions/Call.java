package dev.millrace.libraries.expressions;

import dev.millrace.api.Refusal;
import java.util.List;

/** An outer call, such as {@code count(distinct x)}, with its arguments compiled. */
public final class Call {
  private final String name;
  private final boolean distinct;
  private final boolean star;
  private final List<Expression> arguments;
  private final Span span;

  Call(String name, boolean distinct, boolean star, List<Expression> arguments, Span span) {
    this.name = name;
    this.distinct = distinct;
    this.star = star;
    this.arguments = List.copyOf(arguments);
    this.span = span;
  }

  /** Returns the name, in lower case. */
  public String name() {
    return name;
  }

  /** Returns whether {@code distinct} stands before the arguments. */
  public boolean isDistinct() {
    return distinct;
  }

  /** Returns whether {@code *} stands in place of arguments. */
  public boolean isStar() {
    return star;
  }

  /** Returns the arguments, which may be none. */
  public List<Expression> arguments() {
    return arguments;
  }

  /** Returns a refusal that points at the name. */
  public Refusal refusal(String message) {
    return span.refusal(message);
  }
}
