package dev.millrace.hop.scripts.rhino;

import dev.millrace.api.data.Field;
import dev.millrace.hop.project.Variables;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What stands for Hop's objects in a script. {@link ScriptAnalysis} refuses any use of one but a
 * call of a public method that is declared here.
 */
public final class Hosts {
  private Hosts() {}

  /** Marks the classes. */
  interface Host {}

  /** The variables of a pipeline or a workflow. */
  public static class VariableSpace implements Host {
    final Map<String, String> values;

    VariableSpace(Map<String, String> values) {
      this.values = values;
    }

    /**
     * Returns those of some variables that are set. One that is not has stayed as it was written.
     */
    protected static Map<String, String> thatAreSet(Map<String, String> variables) {
      Map<String, String> set = new ConcurrentHashMap<>(variables);
      set.entrySet().removeIf(each -> each.getValue().equals("${" + each.getKey() + "}"));
      return set;
    }

    public @Nullable String getVariable(String name) {
      return values.get(name);
    }

    public @Nullable String getVariable(String name, @Nullable String fallback) {
      return values.getOrDefault(name, fallback);
    }

    public void setVariable(String name, @Nullable String value) {
      values.compute(name, (key, before) -> value);
    }

    public String resolve(String text) {
      String resolved = text;
      for (String name : Variables.namesIn(text)) {
        String value = values.get(name);
        if (value != null) {
          resolved = resolved.replace("${" + name + "}", value).replace("%%" + name + "%%", value);
        }
      }
      return resolved;
    }
  }

  /** A workflow, whose variables last beyond the script. */
  public static final class Workflow extends VariableSpace {
    Workflow(Map<String, String> values) {
      super(values);
    }
  }

  /** Something with variables of its own, and a log that shows what Hop's usual level does. */
  public static class Logging extends VariableSpace {
    private final Consumer<String> log;

    protected Logging(Map<String, String> values, Consumer<String> log) {
      super(values);
      this.log = log;
    }

    public void logError(String message) {
      log.accept(message);
    }

    public void logMinimal(String message) {
      log.accept(message);
    }

    public void logBasic(String message) {
      log.accept(message);
    }

    public void logDetailed(String message) {}

    public void logDebug(String message) {}

    public void logRowlevel(String message) {}
  }

  /** The transform that runs the script. */
  public static final class Owner extends Logging {
    private final VariableSpace pipeline;

    Owner(Map<String, String> values, Consumer<String> log, VariableSpace pipeline) {
      super(values, log);
      this.pipeline = pipeline;
    }

    public VariableSpace getPipeline() {
      return pipeline;
    }
  }

  /** The names of a row's fields. */
  public static final class RowMeta implements Host {
    private final List<String> names;

    public RowMeta(List<Field> fields) {
      names = fields.stream().map(Field::name).toList();
    }

    public int size() {
      return names.size();
    }

    public String[] getFieldNames() {
      return names.toArray(new String[0]);
    }

    public int indexOfValue(String name) {
      return names.contains(name)
          ? names.indexOf(name)
          : IntStream.range(0, size())
              .filter(at -> names.get(at).equalsIgnoreCase(name))
              .findFirst()
              .orElse(-1);
    }

    public @Nullable ValueMeta getValueMeta(int index) {
      return index >= 0 && index < size() ? new ValueMeta(names.get(index)) : null;
    }
  }

  /** One field. */
  public static final class ValueMeta implements Host {
    private final String name;

    ValueMeta(String name) {
      this.name = name;
    }

    public String getName() {
      return name;
    }
  }
}
