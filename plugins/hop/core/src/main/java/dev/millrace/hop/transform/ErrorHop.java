package dev.millrace.hop.transform;

import dev.millrace.api.data.Type;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Sql;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Where a transform's failed rows go, and the names of the fields that say why. */
record ErrorHop(
    String target,
    String count,
    String description,
    String fields,
    String codes,
    ErrorLimits limits) {
  /** Failed rows, with an expression for each thing that Hop says about them. */
  record Rejection(Rows rows, String count, String description, String fields, String code) {
    /** Takes rows that have the cause in their last field. */
    static Rejection of(Rows failed, @Nullable String code) {
      String cause = failed.fields().get(failed.fields().size() - 1).sql();
      return new Rejection(
          failed,
          "1",
          cause,
          "nullif(regexp_extract(" + cause + ", '^field \"([^\"]*)\"', 1), '')",
          Sql.constant(code, Type.TEXT));
    }
  }

  static ErrorHop read(Options error, String target) {
    return new ErrorHop(
        target,
        error.text("nr_valuename"),
        error.text("descriptions_valuename"),
        error.text("fields_valuename"),
        error.text("codes_valuename"),
        ErrorLimits.read(error));
  }

  /** Returns the rows for the hop, if any can fail. */
  Optional<Rows> rows(Flow flow) {
    List<String> original = flow.hasInput() ? flow.input().names() : List.of();
    List<Rows> all = new ArrayList<>();
    List<Rows> failures = new ArrayList<>();
    Rejection only = flow.rejection;
    if (only != null) {
      List<String> kept = new ArrayList<>(only.rows().names());
      kept.removeAll(flow.notRejected);
      failures.add(only.rows());
      all.add(shaped(only, kept, flow.variables()));
    } else {
      failures.addAll(flow.errors);
      failures.addAll(flow.ownErrors());
      for (Rows failed : failures) {
        all.add(shaped(Rejection.of(failed, flow.errorCode), original, flow.variables()));
      }
    }
    limits.limitShare(flow, failures);
    if (all.isEmpty()) {
      return Optional.empty();
    }
    Rows rows = flow.junction("errors", all);
    limits.limitCount(flow, rows);
    return Optional.of(rows);
  }

  private Rows shaped(Rejection rejection, List<String> original, Variables variables) {
    Rows failed = rejection.rows();
    Map<HopField, String> added = new LinkedHashMap<>();
    Map<HopField, String> kept = new LinkedHashMap<>();
    original.forEach(name -> kept.put(failed.field(name), name));
    BiConsumer<HopField, String> add =
        (field, expression) -> {
          if (!field.name().isEmpty()) {
            String temporary = failed.freeName("hop error " + added.size());
            added.put(field.named(temporary), expression);
            kept.put(
                field.named(
                    Rows.freeName(
                        variables.fixed(field.name()),
                        kept.keySet().stream().map(HopField::name).toList())),
                temporary);
          }
        };
    add.accept(new HopField(count, HopType.INTEGER), rejection.count());
    add.accept(new HopField(description, HopType.STRING), rejection.description());
    add.accept(new HopField(fields, HopType.STRING), rejection.fields());
    add.accept(new HopField(codes, HopType.STRING), rejection.code());
    return failed.calculate(added).select(kept);
  }
}
