package dev.millrace.hop.scripts.loop;

import dev.millrace.api.Input;
import dev.millrace.api.Output;
import dev.millrace.api.Planning;
import dev.millrace.api.Refusal;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Shorthand;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The scripts of a transform. A settings record has this as an {@code @Inline} component. */
public record ScriptSettings(
    @Doc("The script for each row.") String script,
    @Default("") @Doc("A script that runs before that of the first row.") String start,
    @Default("") @Doc("A script that runs after the last row, if there was one.") String end,
    @Default("{}")
        @Doc("The fields that the script sets. An input field of the same name is replaced.")
        Map<String, Result> fields,
    @Default("[]")
        @Doc(
            "The input fields that the script gets as `java.sql.Timestamp`, and not as `java.util.Date`.")
        List<String> timestamps,
    @Default("{}") @Doc("The values that `getVariable` finds.") Map<String, String> variables) {
  public record Result(
      @Shorthand @Doc("The field's type. A time is a `timestamp`.") Type type,
      @Doc(
              "The script's variable that holds the value. Without it, the one with the field's name. Empty text stands for the script's last value.")
          @Nullable String variable) {
    public Result {
      if (type == Type.DATE || type == Type.INSTANT) {
        throw new Refusal(
            "type", "a script's times are timestamps; write timestamp, and convert it with select");
      }
    }
  }

  /** Returns the three scripts. */
  public List<String> all() {
    return List.of(start, script, end);
  }

  /** Adds or replaces the fields that a script sets, and returns all of the output's. */
  public List<Field> declare(Planning planning) {
    Input input = planning.input();
    Output output = planning.output();
    fields.forEach(
        (name, result) -> {
          if (input.fields().stream().anyMatch(field -> field.name().equals(name))) {
            output.replace(name, result.type().javaClass());
          } else {
            output.add(new Field(name, result.type()));
          }
        });
    return List.copyOf(output.fields());
  }
}
