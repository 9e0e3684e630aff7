package dev.millrace.libraries.expressions;

import dev.millrace.api.data.Type;
import dev.millrace.api.run.Failure;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks the operands of operators, and chooses what computes them. */
final class Operators {
  private Operators() {}

  static Term arithmetic(String symbol, Term leftTerm, Term rightTerm, Span span) {
    Term right = operand(rightTerm, Type.INTEGER);
    Term left =
        operand(
            leftTerm, symbol.equals("-") && right.type() == Type.DATE ? Type.DATE : Type.INTEGER);
    return computed(symbol, left, right, span).with(Guesses.ofResult(List.of(left, right)));
  }

  /** The result of an operand with no values has none either, so any type that works will do. */
  private static Term operand(Term term, Type ifEmpty) {
    return term.hasNoValues() ? Guesses.as(ifEmpty, term) : Coercion.inferred(term);
  }

  private static Term computed(String symbol, Term left, Term right, Span span) {

    Arithmetic.Operator operator =
        switch (symbol) {
          case "+" -> Arithmetic.Operator.ADD;
          case "-" -> Arithmetic.Operator.SUBTRACT;
          case "*" -> Arithmetic.Operator.MULTIPLY;
          case "%" -> Arithmetic.Operator.REMAINDER;
          default -> Arithmetic.Operator.DIVIDE;
        };
    Type ofDays = resultOnDays(symbol, left.type(), right.type());
    if (ofDays != null) {
      return Term.apply(new Arithmetic(operator, ofDays), ofDays, span, left, right);
    }
    List<Term> operands = Coercion.alike(List.of(numeric(symbol, left), numeric(symbol, right)));
    if (symbol.equals("//")) {
      operands = Coercion.all(Type.INTEGER, List.of(left, right));
    } else if (symbol.equals("/") && operands.get(0).type() == Type.INTEGER) {
      operands = Coercion.all(Type.NUMBER, operands);
    }
    Type type = operands.get(0).type();
    return Term.apply(new Arithmetic(operator, type), type, span, operands.get(0), operands.get(1));
  }

  private static @Nullable Type resultOnDays(String symbol, Type left, Type right) {
    return switch (left + symbol + right) {
      case "date+integer", "integer+date", "date-integer" -> Type.DATE;
      case "date-date" -> Type.INTEGER;
      default -> null;
    };
  }

  /** Multiplying, unlike taking from zero, gives -0.0 for 0.0. */
  static Term sign(String symbol, Term term, Span span) {
    Term operand = numeric(symbol, operand(term, Type.INTEGER));
    Term factor = Term.literal(Type.INTEGER, symbol.equals("-") ? -1L : 1L, span);
    return arithmetic("*", operand, factor, span);
  }

  private static Term numeric(String symbol, Term term) {
    if (Coercion.isNumeric(term.type())) {
      return term;
    }
    String advice =
        switch (term.type()) {
          case DATE, TIMESTAMP, INSTANT -> "; use an interval, date_add or date_diff";
          case TEXT ->
              Coercion.advice(term, Type.DECIMAL)
                  + (symbol.equals("+") && term.doubt() == null ? ", or join text with ||" : "");
          default -> Coercion.advice(term, Type.INTEGER);
        };
    throw term.span().refusal(symbol + " needs numbers, but " + term.describe() + advice);
  }

  static Term concatenate(Concatenation how, List<Term> parts, Span span) {
    boolean binary = how == Concatenation.STRICT;
    for (Term part : parts) {
      binary &= part.type() == Type.BINARY;
    }
    Type type = binary ? Type.BINARY : Type.TEXT;
    Term[] operands = new Term[parts.size()];
    for (int i = 0; i < operands.length; i++) {
      operands[i] = Cast.to(type, parts.get(i), parts.get(i).span());
    }
    return Term.apply(how, type, span, operands);
  }

  static Term compare(ComparisonKernel comparison, Term left, Term right, Span span) {
    List<Term> given = List.of(left, right);
    List<Term> both =
        JsonTerms.compared(comparison.isOfOrder() ? JsonTerms.ordered(given) : given, span);
    List<Term> operands = comparison.isOfOrder() ? Guesses.ordered(both) : Coercion.compared(both);
    return Term.apply(comparison, Type.BOOLEAN, span, operands.get(0), operands.get(1));
  }

  static Term not(Term term, Span span) {
    return Term.apply(Truth.NOT, Type.BOOLEAN, span, Coercion.to(Type.BOOLEAN, term));
  }

  static Term between(Term value, Term low, Term high, Span span) {
    List<Term> given = JsonTerms.ordered(List.of(value, low, high));
    List<Term> alike = Guesses.ordered(JsonTerms.compared(given, span));
    Term subject = subject(alike.get(0));
    Term above = compare(ComparisonKernel.AT_LEAST, subject, alike.get(1), span);
    Term below = compare(ComparisonKernel.AT_MOST, subject, alike.get(2), span);
    return bind(subject, alike.get(0), Junction.all(List.of(above, below), span));
  }

  static Term in(Term value, List<Term> list, Span span) {
    List<Term> terms = new ArrayList<>(list);
    terms.add(0, value);
    List<Term> alike = Coercion.compared(JsonTerms.compared(terms, span));
    Term subject = subject(alike.get(0));
    List<Term> constants = new ArrayList<>();
    List<Term> tests = new ArrayList<>();
    for (Term candidate : alike.subList(1, alike.size())) {
      if (candidate.isConstant()) {
        constants.add(candidate);
      } else {
        tests.add(compare(ComparisonKernel.EQUAL, subject, candidate, span));
      }
    }
    tests.add(0, Term.apply(Membership.of(subject.type(), constants), Type.BOOLEAN, span, subject));
    return bind(
        subject, alike.get(0), tests.size() == 1 ? tests.get(0) : Junction.any(tests, span));
  }

  static Term like(Term text, Term pattern, int escape, Span span) {
    Like like = new Like(escape);
    if (pattern.isConstant() && pattern.constant() instanceof String written) {
      try {
        like.compile(written);
      } catch (Failure e) {
        throw pattern.span().refusal("this is " + e.getMessage());
      }
    }
    return Term.apply(
        like, Type.BOOLEAN, span, Coercion.to(Type.TEXT, text), Coercion.to(Type.TEXT, pattern));
  }

  static Term nullIf(Term value, Term other, Span span) {
    Term typed =
        value.untyped() || value.guess() != null
            ? Coercion.alike(List.of(value, other)).get(0)
            : value;
    Term subject = subject(typed);
    Term equal = compare(ComparisonKernel.EQUAL, subject, other, span);
    return bind(
            subject,
            typed,
            CaseChoice.of(List.of(equal), List.of(Term.untyped(null, span), subject), span))
        .asJson(value.json());
  }

  /** Returns what stands for a value that is used several times and must be computed once. */
  static Term subject(Term value) {
    return value.isConstant() || value.node() instanceof ExpressionNode.FieldValue
        ? value
        : new Term(new ExpressionNode.Subject(value.type()), value.span())
            .asRounded(value.rounded())
            .with(value.guess())
            .asJson(value.json());
  }

  static Term bind(Term subject, Term value, Term body) {
    return subject.node() instanceof ExpressionNode.Subject
        ? new Term(
                new ExpressionNode.Binding(subject.node(), value.node(), body.node()), body.span())
            .with(body.guess())
            .asJson(body.json())
            .asRounded(body.rounded())
        : body;
  }
}
