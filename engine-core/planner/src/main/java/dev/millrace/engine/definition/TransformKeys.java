package dev.millrace.engine.definition;

import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.engine.plan.Copies;
import dev.millrace.engine.yaml.Node;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The keys of one transform in a pipeline file. */
public record TransformKeys(
    @Doc("The name that a plugin registered.") String type,
    @Doc("That plugin's settings.") @Nullable Node with,
    @Doc("What it reads: a name, a list of names, or a map of named inputs.") @Nullable Node from,
    @Doc(
            "How several readers share its rows, for all outputs or in a map for each. The default is `distribute`.")
        @Nullable Node send,
    @Default("1") @Doc("How many threads run it: from 1 to 1,024, or `auto` for as many as help.")
        String copies,
    @Default("[]") @Doc("Rows with equal values in these fields go to the same copy.")
        List<String> partitionBy,
    @Doc(
            "The most rows that may go to its `errors` output: a number, or a percentage such as `5%`.")
        @Nullable String maxErrors,
    @Doc("Free text.") @Nullable Node description) {

  /** The value of {@code copies} that leaves the number to the engine. */
  public static final String AUTO = "auto";

  private static final Pattern COUNT = Pattern.compile("0*[1-9][0-9]{0,3}");

  /** Returns what is wrong with a value of {@code copies}, if anything. */
  public static Optional<String> checkCopies(String copies) {
    boolean valid =
        copies.equals(AUTO)
            || (COUNT.matcher(copies).matches() && Integer.parseInt(copies) <= Copies.MOST);
    return valid
        ? Optional.empty()
        : Optional.of("copies must be from 1 to 1,024, or auto, not " + Failure.quote(copies));
  }
}
