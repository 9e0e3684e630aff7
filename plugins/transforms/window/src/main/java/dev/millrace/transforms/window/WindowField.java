package dev.millrace.transforms.window;

import dev.millrace.api.Refusal;
import dev.millrace.api.Surroundings;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.libraries.aggregates.Aggregate;
import dev.millrace.libraries.aggregates.ArgumentColumns;
import dev.millrace.libraries.aggregates.Slots;
import dev.millrace.libraries.expressions.Call;
import dev.millrace.libraries.expressions.Expression;
import dev.millrace.libraries.tables.Pass;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * A field to add, and how to compute it.
 *
 * @param looksAhead whether its function takes the rows from the last to the first
 */
record WindowField(
    Field field, boolean looksAhead, long bytesPerKey, Function<Pass, WindowFunction> opener) {
  static final List<String> RANKS = List.of("rank", "dense_rank");

  private static final List<String> NAMES =
      List.of("row_number", "run_number", "lag", "lead", "rank", "dense_rank");

  /** Checks a call, and adds its arguments to those that are evaluated. */
  static WindowField of(String name, Call call, ArgumentColumns arguments, Surroundings planning) {
    List<String> known = new ArrayList<>(NAMES);
    known.addAll(Aggregate.names(planning));
    if (!known.contains(call.name())) {
      throw call.refusal(
          "there is no window function \"%s\"; %s"
              .formatted(call.name(), Refusal.suggest(call.name(), known)));
    }
    if (call.isDistinct()) {
      throw call.refusal("window does not take distinct; use it in group");
    }
    if (call.filter().isPresent() && NAMES.contains(call.name())) {
      throw call.refusal(call.name() + " takes no filter, since it is not an aggregate");
    }
    if (Aggregate.NOT_RUNNING.contains(call.name())) {
      throw call.refusal(call.name() + " needs all of a key's rows; use it in group");
    }
    return switch (call.name()) {
      case "run_number" -> runs(name, call, arguments);
      case "row_number" -> numbering(name, call, Numbering.Kind.ROW_NUMBER);
      case "rank" -> numbering(name, call, Numbering.Kind.RANK);
      case "dense_rank" -> numbering(name, call, Numbering.Kind.DENSE_RANK);
      case "lag", "lead" -> shift(name, call, arguments);
      default -> running(name, Aggregate.of(call, label(name), arguments, planning));
    };
  }

  static String label(String name) {
    return "field \"" + name + "\"";
  }

  private static WindowField numbering(String name, Call call, Numbering.Kind kind) {
    if (call.isStar() || !call.arguments().isEmpty()) {
      throw call.refusal(call.name() + " takes no arguments; write " + call.name() + "()");
    }
    return new WindowField(
        new Field(name, Type.INTEGER), false, Numbering.BYTES, pass -> new Numbering(kind));
  }

  private static WindowField runs(String name, Call call, ArgumentColumns arguments) {
    List<Expression> given = call.arguments();
    if (given.isEmpty()) {
      throw call.refusal("write run_number(value), or run_number(value, value) for several");
    }
    int[] fields =
        given.stream().mapToInt(value -> arguments.add(value.labelled(label(name)))).toArray();
    List<Type> types = given.stream().map(Expression::type).toList();
    return new WindowField(
        new Field(name, Type.INTEGER),
        false,
        RunNumber.bytes(types),
        pass -> new RunNumber(fields, types, pass.context()));
  }

  private static WindowField shift(String name, Call call, ArgumentColumns arguments) {
    List<Expression> given = call.arguments();
    if (given.isEmpty() || given.size() > 3) {
      throw call.refusal(
          "write %1$s(value), %1$s(value, offset) or %1$s(value, offset, default)"
              .formatted(call.name()));
    }
    Expression shifted = given.get(0);
    // A default shows what a field is whose type is only a guess.
    Expression result =
        given.size() < 3 || shifted.guess() == null ? shifted : shifted.orElse(given.get(2));
    Type type = result.type();
    int value = arguments.add(shifted.as(type).labelled(label(name)));
    int offset = given.size() < 2 ? 1 : offset(given.get(1));
    int fallback =
        given.size() < 3
            ? Lag.NO_DEFAULT
            : arguments.add(given.get(2).as(type).labelled(label(name)));
    boolean json =
        call.areJson(given.size() < 3 ? List.of(shifted) : List.of(shifted, given.get(2)));
    return new WindowField(
        new Field(
            name,
            type,
            json
                ? Field.Hints.JSON
                : Field.Hints.NONE
                    .with(result.guess())
                    .asRounded(given.size() < 3 && shifted.hints().rounded())),
        call.name().equals("lead"),
        Lag.bytes(type, offset),
        pass -> new Lag(value, offset, fallback, Slots.of(type, pass.context())));
  }

  private static int offset(Expression expression) {
    if (expression.as(Type.INTEGER).constant() instanceof Long offset
        && offset >= 0
        && offset <= Lag.MOST_OFFSET) {
      return offset.intValue();
    }
    throw expression.refusal("the offset must be from 0 to " + Lag.MOST_OFFSET);
  }

  private static WindowField running(String name, Aggregate aggregate) {
    return new WindowField(
        aggregate.field(name),
        false,
        aggregate.bytesPerGroup(),
        pass -> new RunningAggregate(aggregate.open(pass)));
  }
}
