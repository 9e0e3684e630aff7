package dev.millrace.libraries.expressions;

import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Transform;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.settings.Code;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.Trial;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Runs one expression in a pipeline, on some rows. */
final class Bench {
  /** One row, with a field of each type. */
  static Rows sample() {
    return Rows.of(
            "i: integer, zero: integer, big: integer, none: integer, x: number, price: decimal,"
                + " name: text, yes: boolean, day: date, at: timestamp, moment: instant,"
                + " raw: binary, end: integer, odd name: text")
        .row(
            21,
            0,
            Long.MAX_VALUE,
            null,
            "2.5",
            "188.07",
            "Añ😀b",
            true,
            "2024-01-31",
            "2024-03-10T02:30:15.25",
            "2024-03-10T01:30:15Z",
            "00ff",
            7,
            "odd");
  }

  static final Map<String, String> PARAMETERS =
      Map.of("N", "3", "RATE", "1.5", "DAY", "2024-01-01", "WHO", "x' or 'a' = 'a", "ON", "true");

  public record Settings() {}

  private final Path folder;
  private final Rows rows;

  Bench(Path folder, Rows rows) {
    this.folder = folder;
    this.rows = rows;
  }

  Trial trial(String text) {
    return trial(
        new Transform<Settings>() {
          @Override
          public Plan plan(Settings settings, Planning planning) {
            Expression expression =
                new ExpressionCompiler(planning, planning.input().fields())
                    .compile(new Code(text, text, PARAMETERS));
            planning.output().clear();
            planning.output().add(new Field("result", expression.type()));
            return Plan.eachBatch(
                context ->
                    batch -> Evaluation.inPieces(batch, context, on -> emit(expression, on)));
          }
        });
  }

  private static void emit(Expression expression, Evaluation evaluation) {
    evaluation.emit(evaluation.batch().withColumns(List.of(evaluation.column(expression))));
  }

  private Trial trial(Transform<Settings> transform) {
    return new Trial(folder).given("in", rows).type("evaluate", transform);
  }

  Outcome run(String text) {
    return trial(text).run("work: {type: evaluate, from: in}", "work", "work.errors");
  }

  /** Returns the first row's type and value, or the cause of its failure. */
  String result(String text) {
    Outcome outcome = run(text);
    if (outcome.rows("work").size() == 0) {
      return "fails: " + outcome.rows("work.errors").column("error").get(0);
    }
    Type type = outcome.rows("work").fields().get(0).type();
    Object value = outcome.rows("work").column("result").get(0);
    return type
        + " "
        + (value == null ? "null" : type == Type.TEXT ? "'" + value + "'" : type.print(value));
  }

  String refusal(String text) {
    return trial(text).refusal("work: {type: evaluate, from: in}");
  }

  ExpressionCompiler compiler() {
    List<ExpressionCompiler> made = new ArrayList<>();
    trial(
            new Transform<Settings>() {
              @Override
              public Plan plan(Settings settings, Planning planning) {
                made.add(new ExpressionCompiler(planning, planning.input().fields()));
                return Plan.eachBatch(context -> context::emit);
              }
            })
        .run("work: {type: evaluate, from: in}")
        .succeeded();
    return made.get(0);
  }
}
