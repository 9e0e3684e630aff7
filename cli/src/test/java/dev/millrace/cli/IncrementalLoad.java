package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.Options;
import dev.millrace.engine.Pipeline;
import dev.millrace.engine.PipelineState;
import dev.millrace.engine.metrics.Report;
import dev.millrace.fixtures.TestDatabase;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** Appends the new rows of the table src to the table dst, in one database. */
record IncrementalLoad(Path folder, TestDatabase database) {
  /** Returns a pipeline, given what its input reads and any further transforms. */
  String yaml(String reading, String... more) {
    return """
        transforms:
          read: {type: table-input, send: copy, with: {%1$s, %2$s}}
          load: {type: table-output, from: read, with: {%1$s, table: dst, create: true}}
          %3$s
        """
        .formatted(database.settings(), reading, String.join("\n  ", more));
  }

  Report attempt(String yaml) {
    return new Project(folder).plan(yaml, new Options().batchRows(3)).run();
  }

  String failure(String yaml) {
    return attempt(yaml).failure().orElseThrow().message();
  }

  /** Changes the source, runs, and returns the ids in the target. */
  String after(String yaml, String... changes) {
    database.execute(changes);
    assertThat(attempt(yaml).failure()).isEmpty();
    return ids();
  }

  /** Runs with a value for a parameter, and returns the ids in the target. */
  String given(String yaml, String parameter, String value) {
    Options options = new Options().parameter(parameter, value);
    assertThat(new Project(folder).plan(yaml, options).run().failure()).isEmpty();
    return ids();
  }

  String ids() {
    List<String> ids = database.query("select id from dst order by id");
    return String.join(" ", ids);
  }

  void change(String yaml, Function<PipelineState, Report> edit) {
    Pipeline pipeline = new Project(folder).plan(yaml, new Options());
    try {
      assertThat(edit.apply(pipeline.state()).failure()).isEmpty();
    } finally {
      pipeline.discard();
    }
  }
}
