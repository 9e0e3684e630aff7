package dev.millrace.hop.fields.calculator;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.fields.Given;
import dev.millrace.hop.fields.Sheet;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.Conversions;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Sql;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds fields, each from a calculation that may use those before it. */
@ExtensionOf(point = TransformTranslator.class, name = "calculator")
public final class Calculator implements TransformTranslator {
  private static final String CONSTANT = "CONSTANT";
  private static final String SUBSTITUTE = "SUBSTITUTE_VARIABLE";

  private record Line(
      String name,
      String code,
      List<String> operands,
      Optional<HopType> type,
      Format format,
      boolean temporary) {
    static Line read(Options line) {
      return new Line(
          line.text("field_name"),
          line.text("calc_type", "-").strip().toUpperCase(Locale.ROOT),
          Stream.of("field_a", "field_b", "field_c").map(line::text).toList(),
          HopType.named(line.text("value_type")),
          Format.NONE
              .withMask(line.text("conversion_mask"))
              .withSize(line.integer("value_length", -1), line.integer("value_precision", -1))
              .with("decimal", line.text("decimal_symbol"))
              .with("group", line.text("grouping_symbol"))
              .with("currency", line.text("currency_symbol")),
          line.flag("remove"));
    }
  }

  @Override
  public Recipe read(Options options, Traits traits) {
    // It matters only to calculations that read files, which are refused.
    options.ignore("failIfNoFile");
    List<Line> lines = options.all("calculation").stream().map(Line::read).toList();
    for (Line line : lines) {
      if (line.code.equals(SUBSTITUTE)) {
        Given.withoutResolvers(constantFor(line, lines));
      } else if (!line.code.equals(CONSTANT)) {
        calculation(line.code);
      }
    }
    return flow -> {
      Sheet sheet = new Sheet(flow.input());
      // A name means the first field that has it, even one that is not given.
      Map<String, HopField> computed = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
      Function<String, HopField> fields =
          name ->
              flow.input().find(name).isEmpty() && computed.containsKey(name)
                  ? requireNonNull(computed.get(name))
                  : sheet.slot(name).value();
      for (Line line : lines) {
        Calculation calculation =
            switch (line.code) {
              case CONSTANT -> Calculation.usually(HopType.STRING, Calculator::constant);
              case SUBSTITUTE ->
                  Calculation.giving(
                      HopType.STRING, in -> flow.variables().expression(constantFor(line, lines)));
              default -> calculation(line.code);
            };
        computed.putIfAbsent(line.name, add(line, calculation, fields, sheet).value());
      }
      flow.give(sheet.rows());
    };
  }

  private static Sheet.Slot add(
      Line line, Calculation calculation, Function<String, HopField> fields, Sheet sheet) {
    Optional<HopType> named = line.type.or(calculation::usual);
    HopField field = new HopField(line.name, named.orElse(HopType.STRING), line.format);
    Calculation.Result result =
        calculation.formula().apply(new Inputs(line.operands, fields, field));
    field = field.as(named.orElse(result.type()));
    String expression =
        Conversions.convert(
            result.expression(), result.type(), field.type(), line.format.withSize(-1, -1));
    return line.temporary ? sheet.compute(field, expression) : sheet.add(field, expression);
  }

  private static Calculation.Result constant(Inputs in) {
    return new Calculation.Result(in.target().constant(in.names().get(0)), in.target().type());
  }

  /** Variables are known only by name, so the text that names them must be in the file. */
  private static String constantFor(Line substitution, List<Line> lines) {
    return lines.stream()
        .filter(line -> line.name.equalsIgnoreCase(substitution.operands.get(0)))
        .findFirst()
        .filter(line -> line.code.equals(CONSTANT))
        .map(line -> line.operands.get(0))
        .orElseThrow(
            () ->
                new Unsupported(
                    "filling in variables in text that is no constant of this calculator"));
  }

  private static Calculation calculation(String code) {
    return Optional.ofNullable(general(code))
        .or(() -> Optional.ofNullable(NumberCalculations.named(code)))
        .or(() -> Optional.ofNullable(DateCalculations.named(code)))
        .or(() -> Optional.ofNullable(TextCalculations.named(code)))
        .orElseThrow(() -> new Unsupported("the calculation " + code));
  }

  private static @Nullable Calculation general(String code) {
    return switch (code) {
      case "-", "NONE" ->
          new Calculation(
              Optional.empty(),
              in -> new Calculation.Result(in.target().constant(""), in.target().type()));
      case "COPY_FIELD", "COPY_OF_FIELD" ->
          new Calculation(
              Optional.empty(), in -> new Calculation.Result(in.a().sql(), in.a().type()));
      case "NVL" ->
          new Calculation(
              Optional.empty(),
              in ->
                  new Calculation.Result(
                      Sql.call("coalesce", in.a().sql(), in.b().to(in.a().type())), in.a().type()));
      default -> null;
    };
  }
}
