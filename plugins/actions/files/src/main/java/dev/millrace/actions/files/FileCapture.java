package dev.millrace.actions.files;

import dev.millrace.api.call.Handover;
import dev.millrace.api.settings.Argument;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.ListValue;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The setting {@code capture}: the parameters that tell later actions what was done. */
public record FileCapture(
    @Doc("A parameter for the list of the files that it has taken.") @Nullable String sources,
    @Doc("One for the list of those that it has made. For `zip`, that is the archive.")
        @Nullable String targets,
    @Doc("One for the number of the sources.") @Nullable String count) {
  public FileCapture {
    Stream.of(sources, targets, count).filter(Objects::nonNull).forEach(Argument::checkName);
  }

  Handover outline() {
    return handover(Argument.UNKNOWN, Argument.UNKNOWN, Argument.UNKNOWN);
  }

  Handover of(Collection<String> taken, Collection<String> made) {
    return handover(
        ListValue.ofFiles(taken),
        ListValue.ofFiles(made),
        new Argument(String.valueOf(taken.size()), Path.of("")));
  }

  private Handover handover(Argument taken, Argument made, Argument number) {
    Map<String, Argument> values = new HashMap<>();
    if (sources != null) {
      values.put(sources, taken);
    }
    if (targets != null) {
      values.put(targets, made);
    }
    if (count != null) {
      values.put(count, number);
    }
    return new Handover(values, null);
  }
}
