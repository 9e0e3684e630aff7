package dev.millrace.libraries.aggregates;

import dev.millrace.api.Refusal;
import dev.millrace.api.Surroundings;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.libraries.aggregates.JoiningAggregate.Punctuation;
import dev.millrace.libraries.expressions.Arguments;
import dev.millrace.libraries.expressions.Call;
import dev.millrace.libraries.expressions.Expression;
import dev.millrace.libraries.tables.Pass;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** A checked call of an aggregate function. Any number of threads can share it. */
public final class Aggregate {
  static final List<String> BUILT_IN =
      List.of(
          "count",
          "sum",
          "avg",
          "min",
          "max",
          "first",
          "last",
          "first_non_null",
          "last_non_null",
          "median",
          "percentile",
          "string_agg",
          "bool_and",
          "bool_or",
          "stddev",
          "stddev_samp",
          "stddev_pop",
          "variance",
          "var_samp",
          "var_pop");

  /** The functions that have no result until all rows have come. */
  public static final List<String> NOT_RUNNING = List.of("median", "percentile");

  private final Type type;
  private final Field.Hints hints;
  private final int bytesPerGroup;
  private final Function<Pass, Accumulator> opener;

  private final @Nullable Mergeable mergeable;

  private Aggregate(Type type, int bytesPerGroup, Function<Pass, Accumulator> opener) {
    this(type, Field.Hints.NONE, bytesPerGroup, opener, null);
  }

  Aggregate(Mergeable exact) {
    this(
        exact.type(),
        Field.Hints.NONE,
        exact.bytesPerGroup(),
        pass -> exact.open(pass.context()),
        exact);
  }

  private Aggregate(
      Type type,
      Field.Hints hints,
      int bytesPerGroup,
      Function<Pass, Accumulator> opener,
      @Nullable Mergeable mergeable) {
    this.type = type;
    this.hints = hints;
    this.bytesPerGroup = bytesPerGroup;
    this.opener = opener;
    this.mergeable = mergeable;
  }

  /** Returns the names of the functions, with those that plugins add. */
  public static List<String> names(Surroundings planning) {
    List<String> names = new ArrayList<>(BUILT_IN);
    names.addAll(planning.extensionNames(AggregateFunction.class));
    return names;
  }

  /**
   * Checks a call, and adds its arguments to those that are evaluated.
   *
   * @param label words such as {@code field "total"}, for the message of a row that fails
   * @param planning where the functions of other plugins are found
   * @throws Refusal if there is no such function, or it does not take these arguments
   */
  public static Aggregate of(
      Call call, String label, ArgumentColumns arguments, Surroundings planning) {
    ToIntFunction<Expression> columns =
        value -> arguments.add(call.filtered(value).labelled(label));
    Aggregate all =
        BUILT_IN.contains(call.name())
            ? builtIn(call, columns)
            : added(find(call, planning), call, columns);
    if (call.filter().isEmpty()) {
      return all;
    }
    int condition = arguments.add(call.filter().get().labelled(label));
    return all.opening(pass -> new Filtered(condition, all.open(pass)));
  }

  private static Aggregate builtIn(Call call, ToIntFunction<Expression> columns) {
    checkForm(call);
    if (call.arguments().isEmpty()) {
      return new Aggregate(new Mergeable.Counted(Count.EVERY_ROW, false));
    }
    Expression value = suited(call.name(), call.arguments().get(0));
    int field = columns.applyAsInt(value);
    Aggregate inner = of(call, value, call.isDistinct() ? Distinct.VALUE : field);
    boolean likeItsValues =
        inner.type == value.type() && !List.of("count", "string_agg").contains(call.name());
    Field.Hints hints = likeItsValues ? value.hints() : Field.Hints.NONE;
    boolean divides = inner.type == Type.DECIMAL && call.name().equals("avg");
    return inner
        .hinted(divides ? hints.asRounded(true) : hints)
        .distinctIf(call, field, value.type());
  }

  private Aggregate hinted(Field.Hints others) {
    return new Aggregate(type, others, bytesPerGroup, opener, mergeable);
  }

  private Aggregate distinctIf(Call call, int field, Type values) {
    return call.isDistinct()
        ? opening(pass -> new Distinct(field, values, open(pass), pass))
        : this;
  }

  /** Returns this aggregate behind another accumulator, whose results no longer merge. */
  private Aggregate opening(Function<Pass, Accumulator> other) {
    return new Aggregate(type, hints, bytesPerGroup, other, null);
  }

  private static AggregateFunction find(Call call, Surroundings planning) {
    String name = call.name();
    return planning
        .extension(AggregateFunction.class, name)
        .orElseThrow(
            () ->
                call.refusal(
                    "there is no aggregate \"%s\"; %s"
                        .formatted(name, Refusal.suggest(name, names(planning)))));
  }

  private static Aggregate added(
      AggregateFunction function, Call call, ToIntFunction<Expression> columns) {
    if (function instanceof JoiningAggregate joining) {
      Expression piece = call.applying(joining);
      int field = columns.applyAsInt(piece);
      return joined(call, call.isDistinct() ? Distinct.VALUE : field, joining.punctuation())
          .hinted(piece.isJson() ? Field.Hints.JSON : Field.Hints.NONE)
          .distinctIf(call, field, piece.type());
    }
    Call.Typed typed = call.typed(function.signatures());
    List<Expression> values = typed.arguments();
    List<GroupStates.Operand> operands = new ArrayList<>();
    int firstField = values.isEmpty() ? 0 : columns.applyAsInt(values.get(0));
    for (Expression value : values) {
      if (operands.isEmpty()) {
        operands.add(operand(call.isDistinct() ? Distinct.VALUE : firstField));
      } else if (value.isConstant()) {
        Object constant = value.constant();
        operands.add((rows, row) -> constant);
      } else if (call.isDistinct()) {
        throw value.refusal("with distinct, only the first argument can vary");
      } else {
        operands.add(operand(columns.applyAsInt(value)));
      }
    }
    Arguments constants = typed.constants();
    Aggregate states =
        new Aggregate(
                typed.result(),
                Long.BYTES + function.bytesPerGroup(),
                pass -> new GroupStates(function, constants, operands))
            .hinted(typed.json() ? Field.Hints.JSON : Field.Hints.NONE);
    return values.isEmpty() ? states : states.distinctIf(call, firstField, constants.type(0));
  }

  private static GroupStates.Operand operand(int field) {
    return (rows, row) -> rows.column(field).get(row);
  }

  /** Returns a value whose type is a guess as the type that a function needs. */
  private static Expression suited(String function, Expression value) {
    return switch (function) {
      case "count", "first", "last", "first_non_null", "last_non_null", "string_agg" -> value;
      case "min", "max" -> value.ordered();
      case "bool_and", "bool_or" -> value.guess() == null ? value : value.as(Type.BOOLEAN);
      default -> value.asNumbers();
    };
  }

  private static Aggregate of(Call call, Expression value, int field) {
    return switch (call.name()) {
      case "count" -> new Aggregate(new Mergeable.Counted(field, false));
      case "sum" -> total(numeric(call, value), field, false);
      case "avg" -> total(numeric(call, value), field, true);
      case "min" -> choice(value.type(), field, ChosenValue.Rule.LEAST);
      case "max" -> choice(value.type(), field, ChosenValue.Rule.GREATEST);
      case "first" -> choice(value.type(), field, ChosenValue.Rule.FIRST);
      case "last" -> choice(value.type(), field, ChosenValue.Rule.LAST);
      case "first_non_null" -> choice(value.type(), field, ChosenValue.Rule.FIRST_NON_NULL);
      case "last_non_null" -> choice(value.type(), field, ChosenValue.Rule.LAST_NON_NULL);
      case "median", "percentile" -> percentile(call, value, field);
      case "bool_and" -> choice(logical(call, value), field, ChosenValue.Rule.LEAST);
      case "bool_or" -> choice(logical(call, value), field, ChosenValue.Rule.GREATEST);
      case "string_agg" -> concatenation(call, field);
      default -> spread(call, value, field);
    };
  }

  /** Returns a field for the results. */
  public Field field(String name) {
    return new Field(name, type, hints);
  }

  /** Returns the memory that the caller accounts for, for each group that it makes room for. */
  public int bytesPerGroup() {
    return bytesPerGroup;
  }

  /** Returns a new accumulator with room for no groups, which the caller closes. */
  public Accumulator open(Pass pass) {
    return opener.apply(pass);
  }

  @Nullable Mergeable mergeable() {
    return mergeable;
  }

  private static void checkForm(Call call) {
    String name = call.name();
    int count = call.arguments().size();
    if (name.equals("count")) {
      if (count > 1 || (count == 0 && call.isDistinct())) {
        throw call.refusal("write count(*), count(value) or count(distinct value)");
      }
    } else if (name.equals("string_agg")) {
      if (count < 1 || count > 2) {
        throw call.refusal("write string_agg(value) or string_agg(value, separator)");
      }
    } else if (name.equals("percentile")) {
      if (count < 2 || count > 3) {
        throw call.refusal(
            "write percentile(value, percent) or percentile(value, percent, method)");
      }
    } else if (count != 1) {
      throw call.refusal(name + " takes one value, as in " + name + "(amount)");
    }
    if (call.isDistinct() && (name.equals("first") || name.equals("last"))) {
      throw call.refusal(name + " takes the value of one row; remove distinct");
    }
  }

  private static Type numeric(Call call, Expression value) {
    return switch (value.type()) {
      case INTEGER, NUMBER, DECIMAL -> value.type();
      default -> throw wrongType(call, value, "an integer, a number or a decimal");
    };
  }

  private static Type logical(Call call, Expression value) {
    if (value.type() != Type.BOOLEAN) {
      throw wrongType(call, value, "a boolean");
    }
    return Type.BOOLEAN;
  }

  private static Refusal wrongType(Call call, Expression value, String wanted) {
    return value.refusal(
        "%s needs %s, but %s is %s; cast it".formatted(call.name(), wanted, value, value.type()));
  }

  private static Aggregate total(Type type, int field, boolean average) {
    return type == Type.NUMBER
        ? new Aggregate(type, NumberTotal.BYTES, pass -> new NumberTotal(field, average))
        : new Aggregate(new Mergeable.Summed(field, type, average, false));
  }

  private static Aggregate choice(Type type, int field, ChosenValue.Rule rule) {
    return new Aggregate(new Mergeable.Chosen(field, type, rule));
  }

  private static Aggregate concatenation(Call call, int field) {
    String separator = call.arguments().size() == 1 ? "," : separator(call.arguments().get(1));
    return joined(call, field, new Punctuation("", separator, ""));
  }

  private static Aggregate joined(Call call, int field, Punctuation punctuation) {
    return new Aggregate(
        Type.TEXT,
        StringAggregate.BYTES,
        pass -> new StringAggregate(call.name(), field, punctuation, pass.context()));
  }

  private static String separator(Expression expression) {
    if (expression.as(Type.TEXT).constant() instanceof String text) {
      return text;
    }
    throw expression.refusal("the separator cannot be null; write '' for none");
  }

  private static Aggregate percentile(Call call, Expression value, int field) {
    numeric(call, value);
    List<Expression> given = call.arguments();
    double percent = given.size() < 2 ? 50 : percent(given.get(1));
    Percentile.Method method =
        given.size() < 3 ? Percentile.Method.LINEAR : Percentile.Method.of(given.get(2));
    return new Aggregate(
        Type.NUMBER, Percentile.BYTES, pass -> new Percentile(field, percent, method, pass));
  }

  private static double percent(Expression expression) {
    if (expression.as(Type.NUMBER).constant() instanceof Double percent
        && percent >= 0
        && percent <= 100) {
      return percent;
    }
    throw expression.refusal("the percent must be from 0 to 100");
  }

  private static Aggregate spread(Call call, Expression value, int field) {
    numeric(call, value);
    boolean sample = !call.name().endsWith("_pop");
    boolean root = call.name().startsWith("stddev");
    return new Aggregate(Type.NUMBER, Spread.BYTES, pass -> new Spread(field, sample, root));
  }
}
