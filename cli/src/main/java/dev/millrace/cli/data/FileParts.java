package dev.millrace.cli.data;

import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Refusal;
import dev.millrace.api.Transform;
import dev.millrace.api.profile.InputFormat;
import dev.millrace.api.run.Failure;
import java.io.IOException;
import java.util.List;

/** A source that only lists the sheets or tables of its first file. */
public final class FileParts implements Transform<FirstBytes.Settings> {
  private final InputFormat format;
  private List<String> found = List.of();

  FileParts(InputFormat format) {
    this.format = format;
  }

  @Override
  public Plan plan(FirstBytes.Settings settings, Planning planning) throws IOException {
    try {
      found = format.parts(settings.file(), planning);
    } catch (Failure failure) {
      throw new Refusal("file", String.valueOf(failure.getMessage()));
    }
    return Plan.of(context -> {});
  }

  List<String> found() {
    return found;
  }
}
