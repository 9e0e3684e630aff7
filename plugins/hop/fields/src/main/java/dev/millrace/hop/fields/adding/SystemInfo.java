package dev.millrace.hop.fields.adding;

import static dev.millrace.hop.value.Sql.call;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.fields.Sheet;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Sql;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Adds times, and facts about the pipeline and the machine. With no input it gives one row. */
@ExtensionOf(point = TransformTranslator.class, name = "systeminfo")
public final class SystemInfo implements TransformTranslator {
  private static final String NOW = "now() at time zone 'UTC'";
  private static final Pattern BOUNDARY =
      Pattern.compile(
          "(last|this|next) (day|week|month|quarter|year) (start|end|open end)(?: us)?");

  private record Fact(HopType type, Function<Flow, String> expression) {}

  private record Item(String name, Fact fact) {
    Map.Entry<HopField, String> in(Flow flow) {
      return Map.entry(new HopField(name, fact.type), fact.expression.apply(flow));
    }
  }

  @Override
  public Recipe read(Options options, Traits traits) {
    List<Item> items =
        options.all("fields/field").stream()
            .map(field -> new Item(field.text("name"), fact(field.text("type").strip())))
            .toList();
    return flow -> {
      Rows input = Sheet.inputOrOneRow(flow);
      flow.give(Sheet.adding(flow, input, items.stream().map(item -> item.in(flow)).toList()));
    };
  }

  private static Fact fact(String written) {
    String code = written.toLowerCase(Locale.ROOT);
    Matcher boundary =
        BOUNDARY.matcher(
            code.replace("yesterday", "last day")
                .replace("today", "this day")
                .replace("tomorrow", "next day")
                .replace("prev ", "last "));
    if (boundary.matches()) {
      return constant(
          HopType.DATE, boundary(boundary.group(1), boundary.group(2), boundary.group(3)));
    } else if (Machine.COUNTS.containsKey(code)) {
      return constant(HopType.INTEGER, call("hop_machine", Sql.text(code)));
    }
    return switch (code) {
      case "system date (fixed)", "end date range" ->
          constant(HopType.DATE, call("date_trunc", "'millisecond'", NOW));
      case "system date (variable)" -> constant(HopType.DATE, "hop_clock()");
      case "hostname", "hostname real" -> constant(HopType.STRING, "hop_host_name()");
      case "ip address" -> constant(HopType.STRING, "hop_host_address()");
      case "copy of transform" ->
          new Fact(HopType.INTEGER, flow -> flow.variables().peek("${Internal.Transform.CopyNr}"));
      case "pipeline name" ->
          new Fact(
              HopType.STRING, flow -> flow.variables().expression("${Internal.Pipeline.Name}"));
      case "pipeline file name" ->
          new Fact(
              HopType.STRING,
              flow -> Sql.text(flow.site().file().toAbsolutePath().normalize().toString()));
      default -> throw new Unsupported("the system value " + Failure.quote(written));
    };
  }

  private static Fact constant(HopType type, String expression) {
    return new Fact(type, flow -> expression);
  }

  /** A period ends a millisecond before the next starts, and weeks start on Sunday. */
  private static String boundary(String which, String unit, String edge) {
    int periods = List.of("last", "this", "next").indexOf(which) - (edge.equals("start") ? 1 : 0);
    String start =
        unit.equals("week")
            ? call("date_add", "'day'", "-dayofweek(" + NOW + ")", call("date_trunc", "'day'", NOW))
            : call("date_trunc", Sql.text(unit), NOW);
    String moved =
        periods == 0 ? start : call("date_add", Sql.text(unit), String.valueOf(periods), start);
    return switch (edge) {
      case "start" -> moved;
      case "end" -> moved + " - interval 1 millisecond";
      default -> moved + " - interval 1 day - interval 1 millisecond";
    };
  }
}
