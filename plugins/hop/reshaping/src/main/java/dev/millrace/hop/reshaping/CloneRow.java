package dev.millrace.hop.reshaping;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gives each row, and then its clones. */
@ExtensionOf(point = TransformTranslator.class, name = "clonerow")
public final class CloneRow implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    String clones = options.text("nrclones", "0");
    String clonesField = nameIf(options, "nrcloneinfield", "nrclonefield");
    String flagField = nameIf(options, "addcloneflag", "cloneflagfield");
    String numberField = nameIf(options, "addclonenum", "clonenumfield");
    return flow -> {
      Rows input = flow.input();
      String count = clonesField.isEmpty() ? "" : input.field(clonesField).to(HopType.INTEGER);
      Object times =
          count.isEmpty()
              ? (Object) (constant(flow.variables().fixed(clones)) + 1)
              : "if(%s < 0, 1, %s + 1)".formatted(count, count);
      String turn = input.freeName("hop_turn");
      List<String> names = new ArrayList<>(input.names());
      Map<HopField, String> added = new LinkedHashMap<>();
      if (!flagField.isEmpty()) {
        String name = Rows.freeName(flow.variables().fixed(flagField), names);
        names.add(name);
        added.put(new HopField(name, HopType.BOOLEAN), turn + " > 1");
      }
      if (!numberField.isEmpty()) {
        added.put(
            new HopField(
                Rows.freeName(flow.variables().fixed(numberField), names), HopType.INTEGER),
            turn + " - 1");
      }
      Rows repeated =
          input.then("repeat", with("times", times, "number", added.isEmpty() ? null : turn));
      flow.give(added.isEmpty() ? repeated : repeated.calculate(added).drop(List.of(turn)));
    };
  }

  private static String nameIf(Options options, String flag, String name) {
    options.ignore(name);
    return options.flag(flag) ? options.required(name) : "";
  }

  /** Hop lets a letter stand for thousands or millions. */
  static String expanded(String text) {
    return text.strip().replaceFirst("[kK]$", "000").replaceFirst("[mM]$", "000000");
  }

  private static long constant(String text) {
    String digits = expanded(text);
    if (!digits.matches("(-?\\d{1,18})?")) {
      throw new Unsupported("the option nrclones = " + Failure.quote(text), "give a whole number");
    }
    return digits.isEmpty() ? 0 : Math.max(0, Long.parseLong(digits));
  }
}
