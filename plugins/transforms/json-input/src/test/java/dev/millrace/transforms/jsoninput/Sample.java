package dev.millrace.transforms.jsoninput;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.testkit.Rows;
import dev.millrace.testkit.Trial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A file to read, in tests whose JSON has ' for its quotes. */
record Sample(Path folder) {
  static Sample of(Path folder, String json) throws IOException {
    return of(folder, json.replace('\'', '"').getBytes(UTF_8));
  }

  static Sample of(Path folder, byte[] content) throws IOException {
    Files.write(folder.resolve("in.json"), content);
    return new Sample(folder);
  }

  Rows rows(String settings) {
    return new Trial(folder).run(read(settings), "read").rows("read");
  }

  /** Returns each bad row as its line, a space and the cause. */
  List<String> errors(String settings) {
    Rows errors = new Trial(folder).run(read(settings), "read.errors").rows("read.errors");
    return errors.values().stream().map(row -> row.get(1) + " " + row.get(3)).toList();
  }

  /** Returns why the run fails although its errors are read. */
  String failure(String settings) {
    return new Trial(folder).run(read(settings), "read.errors").failure();
  }

  String refusal(String settings) {
    return new Trial(folder).refusal(read(settings));
  }

  private static String read(String settings) {
    return "read: {type: json-input, copies: 2, with: {file: in.json%s}}"
        .formatted(settings.isEmpty() ? "" : ", " + settings);
  }
}
