package dev.millrace.hop.scripts.languages;

import dev.millrace.api.data.Field;
import dev.millrace.hop.scripts.loop.RowBinding;
import dev.millrace.hop.scripts.loop.RowDataUtil;
import dev.millrace.hop.scripts.loop.ScriptInterpreter;
import dev.millrace.hop.scripts.rhino.Hosts;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the scripts of a Script transform find among their variables. */
final class LanguageBinding implements RowBinding {
  private final LanguageTransform.Settings settings;
  private final ScriptInterpreter interpreter;
  private @Nullable Object @Nullable [] shown;

  LanguageBinding(LanguageTransform.Settings settings, ScriptInterpreter interpreter) {
    this.settings = settings;
    this.interpreter = interpreter;
  }

  @Override
  public String statusVariable() {
    return "pipeline_status";
  }

  @Override
  public void start(List<Field> inputs, List<Field> outputs, Consumer<@Nullable Object[]> putRow) {
    Map<String, String> variables = settings.scripts().variables();
    interpreter.put("transform", new ScriptOwner(variables, putRow));
    interpreter.put("pipelineName", variables.get(LanguageTransform.PIPELINE_NAME));
    settings.constants().forEach(interpreter::put);
    interpreter.put("rowMeta", new Hosts.RowMeta(inputs));
    interpreter.put("outputRowMeta", new Hosts.RowMeta(outputs));
    interpreter.put("RowDataUtil", RowDataUtil.class);
  }

  @Override
  public @Nullable Object[] show(@Nullable Object[] row, long number) {
    interpreter.put(
        "rowNumber", number <= Integer.MAX_VALUE ? (Object) (int) number : (Object) number);
    interpreter.put("previousRow", number == 1 ? null : shown);
    shown = RowDataUtil.createResizedCopy(row, row.length);
    interpreter.put("row", shown);
    return shown;
  }
}
