package dev.millrace.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.Options;
import dev.millrace.engine.Pipeline;
import dev.millrace.testkit.Trial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Appends what an input gives to a SQLite table, night after night. */
record NightlyLoad(Path folder) {
  static String yaml(String type, String with) {
    return """
        transforms:
          read: {type: %s, copies: 2, with: {%s}}
          load: {type: table-output, from: read, with: {url: w.db, table: t, create: true}}
        """
        .formatted(type, with);
  }

  Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  Pipeline plan(String yaml) {
    return new Project(folder).plan(yaml, new Options());
  }

  /** Runs a pipeline that must succeed, and returns the table's ids. */
  String run(String yaml) {
    assertThat(plan(yaml).run().failure()).isEmpty();
    return query("select id from t order by 1");
  }

  String failure(String yaml) {
    return plan(yaml).run().failure().orElseThrow().message();
  }

  String query(String sql) {
    return new Trial(folder)
            .run("q: {type: table-input, with: {url: w.db, sql: '" + sql + "'}}", "q")
            .rows("q")
            .values()
            .stream()
            .map(row -> row.stream().map(String::valueOf).collect(joining(":")))
            .collect(joining(" "));
  }

  /** Returns the fields that the input would now give. */
  String fields(String yaml) {
    Pipeline pipeline = plan(yaml);
    pipeline.discard();
    return pipeline.transforms().get(0).main().fields().toString();
  }

  /** Writes list.yaml, which hands on new files, and one.yaml, which loads one into a table. */
  void writeListingAndLoad() throws IOException {
    write(
        "list.yaml",
        """
        transforms:
          files: {type: list-files, with: {files: in, incremental: true}}
          out: {type: rows-output, from: files}""");
    write(
        "one.yaml",
        """
        parameters: {PATH: , T: , MODE: append}
        transforms:
          read: {type: csv-input, with: {file: '${PATH}', fields: {id: integer}}}
          load:
            type: table-output
            from: read
            with: {url: w.db, table: '${T}', create: true, mode: '${MODE}'}""");
  }
}
