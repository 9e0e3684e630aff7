package dev.millrace.hop.databases;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.Output;
import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Refusal;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Field;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Code;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.hop.value.Conversions;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.libraries.expressions.Evaluation;
import dev.millrace.libraries.expressions.Expression;
import dev.millrace.libraries.expressions.ExpressionCompiler;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

@TransformType("hop-columns")
@Doc(
    "For Hop's queries: gives columns the types that Hop would, or picks and converts those that a Table input lists.")
public final class HopColumns implements Transform<HopColumns.Settings> {
  public record Settings(
      @Default("[]") @Doc("The fields that are no columns of the query, and stay as they are.")
          List<String> except,
      @Default("[]") @Doc("The only fields to give, each from the column of its name in any case.")
          List<Wanted> fields,
      @Default("false") @Doc("Refuses such a column if it has another type.") boolean strict) {}

  public record Wanted(
      @Doc("The field.") String name,
      @Doc("Its type in Hop.") HopType type,
      @Doc("The mask with which it is converted.") @Nullable String mask,
      @Default("-1") @Doc("Its length.") int length,
      @Default("-1") @Doc("Its precision.") int precision,
      @Default("{}") @Doc("Symbols of the mask, such as `decimal`.") Map<String, String> symbols) {
    static Map<String, Object> settingsOf(HopField field) {
      Format format = field.format();
      return with(
          "name", field.name(),
          "type", field.type(),
          "mask", format.mask().isEmpty() ? null : format.mask(),
          "length", format.length() == -1 ? null : format.length(),
          "precision", format.precision() == -1 ? null : format.precision(),
          "symbols", format.symbols().isEmpty() ? null : format.symbols());
    }

    /** Returns the expression for it, given the columns and what gives them Hop's types. */
    private String from(Map<HopField, String> columns, boolean strict) {
      List<String> names = columns.keySet().stream().map(HopField::name).toList();
      Map.Entry<HopField, String> column =
          columns.entrySet().stream()
              .filter(each -> each.getKey().name().equalsIgnoreCase(name))
              .max(Comparator.comparing(each -> each.getKey().name().equals(name)))
              .orElseThrow(
                  () ->
                      new Refusal(
                          "unknown field \"" + name + "\"; " + Refusal.suggest(name, names)));
      HopType own = column.getKey().type();
      if (own.type() == type.type()) {
        return column.getValue();
      } else if (strict) {
        throw new Refusal(
            "the column %s is %s, not %s"
                .formatted(column.getKey().name(), own.type(), type.type()));
      }
      Format format =
          new Format(mask == null ? "" : mask, length, precision, new TreeMap<>(symbols));
      return Conversions.convert("(" + column.getValue() + ")", own, type, format);
    }
  }

  @Override
  public Plan plan(Settings settings, Planning planning) {
    List<Field> given = planning.input().fields();
    Map<HopField, String> converted = Results.conversions(given, settings.except());
    Map<HopField, String> columns = new LinkedHashMap<>();
    for (Field field : given) {
      HopField typed =
          converted.keySet().stream()
              .filter(each -> each.name().equals(field.name()))
              .findFirst()
              .orElse(new HopField(field.name(), HopType.of(field.type())));
      columns.put(typed, converted.getOrDefault(typed, typed.sql()));
    }
    Map<String, String> sources = new LinkedHashMap<>();
    if (settings.fields().isEmpty()) {
      columns.forEach((field, source) -> sources.put(field.name(), source));
    }
    settings
        .fields()
        .forEach(each -> sources.put(each.name(), each.from(columns, settings.strict())));
    List<Expression> expressions = new ArrayList<>();
    Output output = planning.output();
    output.clear();
    sources.forEach(
        (name, source) -> {
          ExpressionCompiler compiler = new ExpressionCompiler(planning, given);
          Expression expression = compiler.compile(Code.of(source));
          OptionalInt copied = expression.field();
          output.add(
              copied.isPresent()
                  ? given.get(copied.getAsInt()).named(name)
                  : new Field(name, expression.type()));
          output.derives(name, planning.input(), compiler.usedFields());
          expressions.add(expression.labelled("field " + Failure.quote(name)));
        });
    return Plan.eachBatch(
            context ->
                batch -> Evaluation.inPieces(batch, context, rows -> emit(expressions, rows)))
        .ignoringPositions();
  }

  private static void emit(List<Expression> expressions, Evaluation evaluation) {
    Batch rows = evaluation.batch();
    evaluation.emit(
        rows.withColumns(expressions.stream().map(each -> evaluation.column(each, rows)).toList()));
  }
}
