package dev.millrace.transforms.excelinput;

import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.Trial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A file named in.xlsx, and an excel-input that reads it. */
record Sample(Path folder, String settings) {
  static Sample of(Path folder, byte[] content, String settings) throws IOException {
    Files.write(folder.resolve("in.xlsx"), content);
    return new Sample(folder, settings);
  }

  Rows rows() {
    return run("read").rows("read");
  }

  /** Returns the first field of every row. */
  List<Object> column() {
    return rows().values().stream().map(row -> row.get(0)).toList();
  }

  List<String> errors() {
    return run("read.errors").rows("read.errors").values().stream()
        .map(row -> (String) row.get(3))
        .toList();
  }

  String refusal() {
    return new Trial(folder).refusal(transform());
  }

  Outcome run(String... outputs) {
    return new Trial(folder).run(transform(), outputs);
  }

  private String transform() {
    return "read: {type: excel-input, copies: 2, with: {file: in.xlsx%s}}"
        .formatted(settings.isEmpty() ? "" : ", " + settings);
  }
}
