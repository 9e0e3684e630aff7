package dev.millrace.hop.projects.tests;

import dev.millrace.api.Refusal;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.project.Metadata;
import dev.millrace.hop.project.Project;
import dev.millrace.hop.project.Variables;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A unit test in a project's metadata. Its text may hold variables.
 *
 * @param tweaks by transform
 * @param connections for a connection's name, that of the one to use instead
 */
record UnitTest(
    String pipeline,
    List<Attachment> inputs,
    List<Attachment> golden,
    Map<String, Tweak> tweaks,
    Map<String, String> variables,
    Map<String, String> connections) {
  enum Tweak {
    NONE,
    BYPASS,
    REMOVE
  }

  private static final Map<String, Tweak> TWEAKS =
      Map.of(
          "", Tweak.NONE,
          "NONE", Tweak.NONE,
          "BYPASS_TRANSFORM", Tweak.BYPASS,
          "REMOVE_TRANSFORM", Tweak.REMOVE);

  /** Reads every option of one, or throws a {@link Refusal}. */
  static UnitTest read(String name, Variables variables) {
    try {
      return read(Metadata.read("unit-test", name, variables), variables);
    } catch (Unsupported e) {
      String what = String.valueOf(e.getMessage()).replace(" is not supported", "");
      throw new Unsupported("in the test " + Failure.quote(name) + ", " + what);
    }
  }

  private static UnitTest read(Options options, Variables variables) {
    Map<String, Tweak> tweaks = new LinkedHashMap<>();
    for (Options tweak : options.all("trans_test_tweaks")) {
      tweaks.putIfAbsent(tweak.text("transformName"), tweak.choice("tweak", TWEAKS));
    }
    UnitTest test =
        new UnitTest(
            pipelineOf(options, variables),
            options.all("input_data_sets").stream().map(Attachment::read).toList(),
            options.all("golden_data_sets").stream().map(Attachment::read).toList(),
            tweaks,
            pairs(options.all("variableValues"), "key", "value"),
            pairs(
                options.all("database_replacements"),
                "original_connection",
                "replacement_connection"));
    // Hop can save the pipeline as the test changes it, for a person to look at.
    options.ignore("persist_filename");
    options.ignore("name", "description", "test_type", "autoOpening", "virtualPath");
    options.refuseUnread();
    return test;
  }

  private static String pipelineOf(Options options, Variables variables) {
    String file = options.required("pipeline_filename");
    String base =
        options.text("basePath", variables.isSet(Project.TESTS) ? "${" + Project.TESTS + "}" : "");
    return variables.peek(base).isEmpty() || variables.peekPath(file).isAbsolute()
        ? file
        : base + "/" + file.replaceFirst("^\\./", "");
  }

  private static Map<String, String> pairs(List<Options> items, String key, String value) {
    Map<String, String> pairs = new LinkedHashMap<>();
    items.forEach(item -> pairs.put(item.text(key), item.text(value)));
    pairs.remove("");
    return pairs;
  }
}
