package dev.millrace.hop.projects.tests;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Refusal;
import dev.millrace.api.call.Reach;
import dev.millrace.api.foreign.ForeignFile;
import dev.millrace.api.foreign.Untranslatable;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.action.ActionTranslator;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.project.Metadata;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.PipelineFile;
import dev.millrace.hop.workflows.Effects;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The action that runs some unit tests. */
@ExtensionOf(point = ActionTranslator.class, name = "runpipelinetests")
public final class RunPipelineTests implements Effects.Translator {
  @Override
  public List<NativeAction> translate(Options options, Site site, Effects effects) {
    Variables variables = site.variables();
    List<Map<String, Object>> tests = new ArrayList<>();
    for (Options item : options.all("test_names/test_name")) {
      String name = item.text("name", item.text());
      UnitTest test = UnitTest.read(name, variables);
      foresee(
          name,
          variables.peekPath(test.pipeline()),
          test.connections().keySet(),
          options,
          site,
          effects);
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

  /**
   * The action is planned only when its own workflow starts, which for a nested one is too late.
   */
  private static void foresee(
      String test, Path file, Set<String> replaced, Options action, Site site, Effects effects) {
    try {
      ForeignFile.Outline outline =
          new PipelineFile(file)
              .edited((pipeline, own) -> new TestEditor().edit(pipeline, test, own))
              .precheck(site.terms(), replaced);
      outline.sets().forEach(variable -> effects.sets(variable, Reach.ROOT));
      outline.calls().forEach(callee -> effects.calls(callee.toString()));
    } catch (NoSuchFileException e) {
      // An earlier action may write it, as a MetaInject does.
    } catch (IOException e) {
      throw new Refusal(
          "cannot read " + file + ", the pipeline of the test " + Failure.quote(test));
    } catch (Untranslatable e) {
      throw new Untranslatable(
          e.flaws().stream()
              .map(
                  flaw ->
                      "%s: %s:%s: %s"
                          .formatted(action.text("name"), file, flaw.line(), flaw.message()))
              .map(message -> new Untranslatable.Flaw(action.line(), message))
              .toList());
    }
  }
}
