package dev.millrace.hop.projects.tests;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.action.ActionTranslator;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.project.Metadata;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.project.Variables;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The action that runs some unit tests. */
@ExtensionOf(point = ActionTranslator.class, name = "runpipelinetests")
public final class RunPipelineTests implements ActionTranslator {
  @Override
  public List<NativeAction> translate(Options options, Site site) {
    Variables variables = site.variables();
    List<Map<String, Object>> tests = new ArrayList<>();
    for (Options item : options.all("test_names/test_name")) {
      String name = item.text("name", item.text());
      UnitTest test = UnitTest.read(name, variables);
      Map<String, Live> parameters = new LinkedHashMap<>();
      test.variables()
          .forEach((key, value) -> parameters.put(variables.fixed(key), variables.live(value)));
      test.connections()
          .forEach(
              (original, other) ->
                  parameters.put(
                      Metadata.replacementOf("rdbms", variables.fixed(original)),
                      variables.live(other)));
      tests.add(
          with(
              "name",
              name,
              "file",
              variables.path(test.pipeline()),
              "parameters",
              parameters.isEmpty() ? null : parameters));
    }
    return List.of(new NativeAction("hop-tests", with("tests", tests)));
  }
}
