package dev.millrace.libraries.expressions;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.millrace.api.Refusal;
import dev.millrace.api.Surroundings;
import dev.millrace.api.data.Type;
import dev.millrace.api.foreign.TranslatedNames;
import dev.millrace.api.lineage.LineageNotes;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Argument;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Finds the function that a call names, and the signature that its arguments fit best. */
final class FunctionResolver {
  /** The functions that take any types, see nulls, or evaluate only some of their arguments. */
  private static final List<String> FORMS =
      List.of(
          "coalesce",
          "concat",
          "concat_ws",
          "greatest",
          "if",
          "least",
          "mod",
          "now",
          "nullif",
          "today");

  private static final Set<String> AGGREGATES = Set.of("avg", "count", "max", "min", "sum");

  private final Surroundings planning;

  FunctionResolver(Surroundings planning) {
    this.planning = planning;
  }

  /** Returns whether a value is one that only the run can tell, in a plan that is for lineage. */
  boolean isPlaceholder(String value) {
    return value.equals(Argument.UNKNOWN.text()) && LineageNotes.of(planning).areTaken();
  }

  private static String standardName(String name) {
    return switch (name) {
      case "ifnull" -> "coalesce";
      case "len", "char_length", "character_length" -> "length";
      case "substr" -> "substring";
      case "instr", "position" -> "strpos";
      case "unicode" -> "ascii";
      case "ceiling" -> "ceil";
      case "pow" -> "power";
      case "extract", "datepart" -> "date_part";
      case "dateadd" -> "date_add";
      case "datediff" -> "date_diff";
      case "to_base64" -> "base64";
      case "to_hex" -> "hex";
      case "from_hex" -> "unhex";
      default -> name;
    };
  }

  /** Enums hold the functions, so that none is linked until it is called. */
  private static List<ExpressionFunction[]> families() {
    return List.of(
        TextFunction.values(),
        NumberFunction.values(),
        TimeFunction.values(),
        FormatFunction.values(),
        RegexFunction.values(),
        BinaryFunction.values());
  }

  private static String nameOf(ExpressionFunction builtIn) {
    return builtIn.toString().toLowerCase(Locale.ROOT);
  }

  static Set<String> builtInNames() {
    Set<String> names = new TreeSet<>(FORMS);
    for (ExpressionFunction[] family : families()) {
      for (ExpressionFunction function : family) {
        names.add(nameOf(function));
      }
    }
    names.addAll(TimePart.FUNCTIONS);
    return names;
  }

  void checkKnown(String written, Span span) {
    String name = standardName(written);
    if (!FORMS.contains(name) && !TimePart.FUNCTIONS.contains(name)) {
      find(name, span);
    }
  }

  private ExpressionFunction find(String name, Span span) {
    for (ExpressionFunction[] family : families()) {
      for (ExpressionFunction function : family) {
        if (nameOf(function).equals(name)) {
          return function;
        }
      }
    }
    Optional<ExpressionFunction> extension = planning.extension(ExpressionFunction.class, name);
    if (extension.isPresent()) {
      return extension.get();
    }
    if (AGGREGATES.contains(name)) {
      throw span.refusal(
          name
              + " works on many rows, so it can only be the outermost call in a group or a window");
    }
    Set<String> known = builtInNames();
    known.addAll(planning.extensionNames(ExpressionFunction.class));
    known.addAll(List.of("cast", "try_cast", "extract"));
    known.removeIf(TranslatedNames::includes);
    throw span.refusal(
        "there is no function " + Failure.quote(name) + "; " + Refusal.suggest(name, known));
  }

  Term call(String written, List<Term> arguments, Span span) {
    String name = standardName(written);
    if (FORMS.contains(name)) {
      return form(name, arguments, span);
    }
    if (TimePart.FUNCTIONS.contains(name)) {
      checkCount(name, arguments, 1, 1, span);
      Term time = arguments.get(0);
      time = time.untyped() ? Coercion.to(Type.TIMESTAMP, time) : time;
      time = time.type() == Type.DATE ? time : Coercion.to(Type.TIMESTAMP, time);
      return call("date_part", List.of(Term.untyped(name, span), time), span);
    }
    if (name.equals("date_add") && arguments.size() == 3) {
      return move(arguments.get(2), arguments.get(1), arguments.get(0), span);
    }
    return resolve(written, find(name, span), arguments, span);
  }

  /** Adds to a time. A date that moves by less than days becomes a timestamp. */
  Term move(Term time, Term amount, Term unit, Span span) {
    Term start = Coercion.inferred(time);
    if (start.type() == Type.DATE
        && unit.isConstant()
        && unit.constant() instanceof String name
        && TimePart.isOnTheClock(name)) {
      start = Coercion.to(Type.TIMESTAMP, start);
    }
    Term typed = time.untyped() && time.constant() == null ? time : start;
    return resolve("date_add", TimeFunction.DATE_ADD, List.of(unit, amount, typed), span);
  }

  private Term form(String name, List<Term> terms, Span span) {
    int any = Integer.MAX_VALUE;
    switch (name) {
      case "now" -> checkCount(name, terms, 0, 0, span);
      case "today" -> checkCount(name, terms, 1, 1, span);
      case "nullif", "mod" -> checkCount(name, terms, 2, 2, span);
      case "if" -> checkCount(name, terms, 3, 3, span);
      case "concat_ws" -> checkCount(name, terms, 2, any, span);
      default -> checkCount(name, terms, 1, any, span);
    }
    return switch (name) {
      case "coalesce" -> Coalescence.of(terms, span).asJson(JsonTerms.areJson(terms, this));
      case "concat" -> Operators.concatenate(Concatenation.LENIENT, terms, span);
      case "concat_ws" -> Operators.concatenate(Concatenation.SEPARATED, terms, span);
      case "if" ->
          CaseChoice.of(terms.subList(0, 1), terms.subList(1, 3), span)
              .asJson(JsonTerms.areJson(terms.subList(1, 3), this));
      case "mod" -> Operators.arithmetic("%", terms.get(0), terms.get(1), span);
      case "now" -> new Term(new Now(), span);
      case "nullif" -> Operators.nullIf(terms.get(0), terms.get(1), span);
      case "today" -> {
        Term local = call("timezone", List.of(terms.get(0), new Term(new Now(), span)), span);
        yield Cast.to(Type.DATE, local, span);
      }
      default -> {
        Term[] alike = Guesses.ordered(JsonTerms.ordered(terms)).toArray(new Term[0]);
        Extreme extreme = name.equals("least") ? Extreme.LEAST : Extreme.GREATEST;
        yield Term.apply(extreme, alike[0].type(), span, alike)
            .with(Guesses.ofAny(List.of(alike)))
            .asJson(JsonTerms.areJson(terms, this));
      }
    };
  }

  private static void checkCount(String name, List<Term> terms, int least, int most, Span span) {
    if (terms.size() < least || terms.size() > most) {
      throw span.refusal(
          "%s takes %s%s argument%s, not %s"
              .formatted(
                  name,
                  most > least ? "at least " : "",
                  least,
                  least == 1 ? "" : "s",
                  terms.size()));
    }
  }

  static List<Signature> parse(String name, String signatures, Span span) {
    try {
      return Signature.parse(signatures);
    } catch (IllegalArgumentException e) {
      throw span.refusal("the function " + name + " cannot be used: " + e.getMessage());
    }
  }

  /** Returns the signatures that take so many arguments, the nearest first. */
  static List<Signature> fitting(
      String name, List<Signature> signatures, List<Term> arguments, Span span) {
    List<Signature> fitting =
        signatures.stream()
            .filter(signature -> signature.takes(arguments.size()))
            .sorted(Comparator.comparingLong(signature -> signature.distance(arguments)))
            .toList();
    if (fitting.isEmpty()) {
      throw span.refusal(
          "%s, not %s argument%s"
              .formatted(
                  takes(name, signatures), arguments.size(), arguments.size() == 1 ? "" : "s"));
    }
    return fitting;
  }

  static Term resolve(String name, ExpressionFunction function, List<Term> arguments, Span span) {
    List<Signature> signatures = parse(name, function.signatures(), span);
    List<Signature> fitting = fitting(name, signatures, arguments, span);
    // What has no values is of whichever type the other arguments, such as a format, work with.
    boolean open = arguments.stream().anyMatch(Term::hasNoValues);
    Refusal first = null;
    for (Signature signature : open ? fitting : fitting.subList(0, 1)) {
      try {
        List<Term> converted = converted(name, arguments, signature, signatures);
        return bound(name, function, signature, converted, span)
            .with(function.takesNulls() ? null : Guesses.ofCall(name, converted));
      } catch (Refusal refusal) {
        first = first == null ? refusal : first;
      }
    }
    throw requireNonNull(first);
  }

  private static Term bound(
      String name, ExpressionFunction function, Signature signature, List<Term> terms, Span span) {
    ExpressionFunction own;
    try {
      own = function.forCall(Arguments.constantsOf(terms));
    } catch (Failure e) {
      throw span.refusal(String.valueOf(e.getMessage()));
    }
    Signature chosen =
        own.signatures().equals(function.signatures())
            ? signature
            : fitting(name, parse(name, own.signatures(), span), terms, span).get(0);
    return RowCall.of(own, chosen, terms, span);
  }

  static List<Term> converted(
      String name, List<Term> arguments, Signature best, List<Signature> signatures) {
    List<Term> converted = new ArrayList<>();
    for (Term argument : arguments) {
      Type type = best.typeFor(converted.size(), argument);
      if (Coercion.distance(argument, type) == Coercion.IMPOSSIBLE) {
        throw argument
            .span()
            .refusal(
                takes(name, signatures)
                    + ", but "
                    + argument.describe()
                    + Coercion.advice(argument, type));
      }
      converted.add(Coercion.to(type, argument));
    }
    return converted;
  }

  private static String takes(String name, List<Signature> signatures) {
    return name + " takes " + signatures.stream().map(Signature::toString).collect(joining(" or "));
  }
}
