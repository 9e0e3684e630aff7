package dev.millrace.hop.projects.tests;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Refusal;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.transform.HopPipeline;
import dev.millrace.hop.transform.PipelineEditor;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Changes a pipeline for a unit test. A transform that has a data set does not do its own work. */
@ExtensionOf(point = PipelineEditor.class, name = "unit-test")
public final class TestEditor implements PipelineEditor {
  /** The argument that names the test. */
  static final String ARGUMENT = "hop.unit-test";

  @Override
  public void edit(HopPipeline pipeline, String name, Site site) {
    UnitTest test = UnitTest.read(name, site.variables());
    Map<String, List<DataSet>> inputs = byTransform(test.inputs(), pipeline, site);
    Map<String, List<DataSet>> golden = byTransform(test.golden(), pipeline, site);
    Set<String> replaced = new LinkedHashSet<>(inputs.keySet());
    replaced.addAll(golden.keySet());
    test.tweaks()
        .forEach(
            (written, tweak) -> {
              String transform = pipeline.find(written).orElse(null);
              if (transform != null && tweak == UnitTest.Tweak.REMOVE) {
                replaced.remove(transform);
                pipeline.remove(transform);
              } else if (transform != null && tweak == UnitTest.Tweak.BYPASS) {
                replaced.add(transform);
              }
            });
    for (String transform : replaced) {
      pipeline.replace(
          transform,
          flow ->
              build(
                  flow,
                  inputs.getOrDefault(transform, List.of()),
                  golden.getOrDefault(transform, List.of())));
    }
  }

  private static Map<String, List<DataSet>> byTransform(
      List<Attachment> attachments, HopPipeline pipeline, Site site) {
    Map<String, List<DataSet>> sets = new LinkedHashMap<>();
    for (Attachment attachment : attachments) {
      String where =
          "the test has the data set %s at %s"
              .formatted(
                  Failure.quote(attachment.dataSet()), Failure.quote(attachment.transform()));
      Optional<String> transform = pipeline.find(attachment.transform());
      if (transform.isPresent()) {
        sets.computeIfAbsent(transform.get(), absent -> new ArrayList<>())
            .add(new DataSet(attachment, site.variables()));
      } else if (pipeline.isSwitchedOff(attachment.transform())) {
        throw new Refusal(where + ", whose hops are all disabled");
      } else {
        site.notices()
            .add("As in Hop, nothing is checked where " + where + ", which is no transform.");
      }
    }
    return sets;
  }

  private static void build(Flow flow, List<DataSet> inputs, List<DataSet> golden) {
    Rows rows =
        !inputs.isEmpty() ? inputs.get(0).rows(flow) : flow.getsRows() ? flow.input() : null;
    golden.forEach(set -> compare(flow, rows, set));
    if (rows != null) {
      flow.give(rows);
    }
  }

  /** As in Hop, each side is sorted in its own types, and golden values then take the others'. */
  private static void compare(Flow flow, @Nullable Rows given, DataSet set) {
    Rows expected = set.rows(flow);
    Rows actual = given == null ? flow.source("generate", with("rows", 0)) : given;
    Map<HopField, String> keys = new LinkedHashMap<>();
    Map<HopField, String> sources = new LinkedHashMap<>();
    Map<HopField, String> converted = new LinkedHashMap<>();
    for (int i = 0; given != null && i < expected.fields().size(); i++) {
      HopField golden = expected.fields().get(i);
      HopField field = given.field(set.attachment.mappings().get(i).field());
      HopField compared =
          golden.type() == HopType.NUMBER && field.type().isNumeric()
              ? golden
              : field.named(golden.name());
      // The same field may be mapped twice, so each is worked out under a name of its own.
      HopField key = compared.named(given.freeName("compared " + i));
      keys.put(key, compared.type() == field.type() ? field.key() : field.to(compared.type()));
      sources.put(compared, key.name());
      converted.put(compared, golden.to(compared.type()));
    }
    Map<HopField, String> folded = new LinkedHashMap<>();
    converted.keySet().stream()
        .filter(HopField::ignoresCase)
        .forEach(field -> folded.put(field, field.key()));
    converted.entrySet().removeIf(entry -> entry.getValue().equals(entry.getKey().sql()));
    flow.add(
        "hop-golden",
        with("data-set", set.attachment.dataSet()),
        given == null
            ? Map.of("actual", List.of(actual), "golden", List.of(expected.keep(List.of())))
            : Map.of(
                "actual", List.of(set.sorted(actual.calculate(keys).select(sources))),
                "golden", List.of(expected.calculate(converted).calculate(folded))));
  }
}
