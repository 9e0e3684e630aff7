package dev.millrace.hop.databases;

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
import dev.millrace.api.settings.Shorthand;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.value.Conversions;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Sql;
import dev.millrace.libraries.expressions.Evaluation;
import dev.millrace.libraries.expressions.Expression;
import dev.millrace.libraries.expressions.ExpressionCompiler;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Settles, when a converted file runs, what could not be told without its database. */
@TransformType("hop-columns")
@Doc(
    "For Hop's queries: gives columns the types that Hop would, and then picks, drops and changes them, in that order. Names match in any case.")
public final class HopColumns implements Transform<HopColumns.Settings> {
  /** Tells the next of these which timestamps are Hop's dates. */
  private static final Field.Hints DATE =
      new Field.Hints(Format.NONE.maskForReading(HopType.DATE), null, null);

  public record Settings(
      @Default("false") @Doc("Whether the fields have Hop's types already.") boolean typed,
      @Default("[]") @Doc("The fields that are no columns of the query, and stay as they are.")
          List<String> except,
      @Default("[]") @Doc("The only fields to give, in this order.") List<Wanted> fields,
      @Default("false") @Doc("Refuses one of those if it has another type.") boolean strict,
      @Default("[]") @Doc("Fields to leave out.") List<String> drop,
      @Default("[]") @Doc("Fields to rename or convert where they stand.") List<Wanted> change) {}

  public record Wanted(
      @Shorthand @Doc("The field.") String name,
      @Doc("Its new name. One that is taken gets a number.") @Nullable String as,
      @Doc("Its type in Hop.") @Nullable HopType type,
      @Doc("The mask with which it is converted.") @Nullable String mask,
      @Default("-1") @Doc("Its length.") int length,
      @Default("-1") @Doc("Its precision.") int precision,
      @Default("{}") @Doc("Symbols of the mask, such as `decimal`.") Map<String, String> symbols) {
    private Format format(String otherwise) {
      return new Format(mask == null ? otherwise : mask, length, precision, new TreeMap<>(symbols));
    }
  }

  /** A field to give, and the expression for it. */
  private record Made(String name, HopType type, String value) {
    Made named(@Nullable String other) {
      return other == null ? this : new Made(other, type, value);
    }

    Made to(HopType other, Format format) {
      return new Made(name, other, Conversions.convert("(" + value + ")", type, other, format));
    }
  }

  @Override
  public Plan plan(Settings settings, Planning planning) {
    List<Field> given = planning.input().fields();
    List<Made> row = typed(given, settings);
    if (!settings.fields().isEmpty()) {
      row = picked(row, settings);
    }
    for (String name : settings.drop()) {
      row.remove(indexOf(name, row));
    }
    change(row, settings.change());
    List<Expression> expressions = new ArrayList<>();
    Output output = planning.output();
    output.clear();
    for (Made made : row) {
      ExpressionCompiler compiler = new ExpressionCompiler(planning, given);
      Expression expression = compiler.compile(Code.of(made.value()));
      OptionalInt copied = expression.field();
      Field.Hints own =
          copied.isPresent() ? given.get(copied.getAsInt()).hints() : Field.Hints.NONE;
      Field.Hints hints =
          made.type() == HopType.DATE ? DATE : own.equals(DATE) ? Field.Hints.NONE : own;
      output.add(new Field(made.name(), expression.type(), hints));
      output.derives(made.name(), planning.input(), compiler.usedFields());
      expressions.add(expression.labelled("field " + Failure.quote(made.name())));
    }
    return Plan.eachBatch(
            context ->
                batch -> Evaluation.inPieces(batch, context, rows -> emit(expressions, rows)))
        .ignoringPositions();
  }

  private static List<Made> typed(List<Field> given, Settings settings) {
    List<Made> row = new ArrayList<>();
    for (Field field : given) {
      HopType type = field.hints().equals(DATE) ? HopType.DATE : HopType.of(field.type());
      row.add(new Made(field.name(), type, Sql.name(field.name())));
    }
    if (!settings.typed()) {
      Results.conversions(given, settings.except())
          .forEach(
              (field, value) ->
                  row.set(indexOf(field.name(), row), new Made(field.name(), field.type(), value)));
    }
    return row;
  }

  private static List<Made> picked(List<Made> row, Settings settings) {
    List<Made> picked = new ArrayList<>();
    for (Wanted wanted : settings.fields()) {
      Made made = row.get(indexOf(wanted.name(), row));
      HopType type = wanted.type();
      if (type != null && type.type() != made.type().type()) {
        if (settings.strict()) {
          throw new Refusal(
              "the column %s is %s, not %s"
                  .formatted(made.name(), made.type().type(), type.type()));
        }
        made = made.to(type, wanted.format(""));
      }
      insert(made.named(wanted.as()), picked.size(), picked);
    }
    return picked;
  }

  private static void change(List<Made> row, List<Wanted> changes) {
    List<Integer> places = changes.stream().map(each -> indexOf(each.name(), row)).toList();
    for (int i = 0; i < changes.size(); i++) {
      Wanted wanted = changes.get(i);
      Made made = row.get(places.get(i)).named(wanted.as());
      HopType type = wanted.type();
      Format format = wanted.format(Format.preset(made.type()).mask());
      row.set(places.get(i), type == null ? made : made.to(type, format));
    }
    for (int place : places) {
      insert(row.remove(place), place, row);
    }
  }

  private static void insert(Made made, int place, List<Made> row) {
    row.add(place, made.named(Rows.freeName(made.name(), namesOf(row))));
  }

  private static int indexOf(String name, List<Made> row) {
    List<String> names = namesOf(row);
    return names.indexOf(
        names.contains(name)
            ? name
            : names.stream()
                .filter(name::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(
                    () ->
                        new Refusal(
                            "unknown field \"" + name + "\"; " + Refusal.suggest(name, names))));
  }

  private static List<String> namesOf(List<Made> row) {
    return row.stream().map(Made::name).toList();
  }

  private static void emit(List<Expression> expressions, Evaluation evaluation) {
    Batch rows = evaluation.batch();
    evaluation.emit(
        rows.withColumns(expressions.stream().map(each -> evaluation.column(each, rows)).toList()));
  }
}
