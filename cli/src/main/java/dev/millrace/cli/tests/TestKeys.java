package dev.millrace.cli.tests;

import dev.millrace.api.Refusal;
import dev.millrace.api.file.Location;
import dev.millrace.api.settings.Argument;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.engine.yaml.Node;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The keys at the top of a test file. */
public record TestKeys(
    @Doc("The pipeline to test.") Location pipeline,
    @Doc("The tests, by name.") Map<String, Test> tests,
    @Doc("Free text.") @Nullable Node description) {

  public TestKeys {
    if (tests.isEmpty()) {
      throw new Refusal("tests", "the file has no tests");
    }
  }

  /** One test. */
  public record Test(
      @Default("{}") @Doc("Values for the pipeline's parameters.") Map<String, Argument> parameters,
      @Default("{}") @Doc("Rows to put in place of a transform, by its name.")
          Map<String, Node> given,
      @Default("{}") @Doc("The rows that a transform, or one of its outputs, must give.")
          Map<String, Node> expect,
      @Doc("The run must fail, with a message that holds this text.") @Nullable String fails,
      @Doc("Free text.") @Nullable Node description) {
    public Test {
      if (expect.isEmpty() == (fails == null)) {
        throw new Refusal("a test has either expect or fails");
      }
    }
  }
}
