package dev.millrace.hop.inject;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Refusal;
import dev.millrace.api.foreign.Untranslatable;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.inject.Injection.KeyValues;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.transform.PipelineFile;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Store;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.workflows.calls.Callees;
import dev.millrace.hop.workflows.calls.ResultFields;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Translates to an {@link InjectTransform}, with an input for each hop. */
@ExtensionOf(point = TransformTranslator.class, name = "metainject")
public final class MetaInject implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    return new Injecting(options, traits);
  }

  /** Without a source, the field is a constant. */
  private record Mapping(String source, String field, String transform, String key) {}

  private static final class Injecting implements Recipe {
    private final Traits traits;
    private final String template;
    private final String target;
    private final String engine;
    private final boolean executes;
    private final boolean allowsEmpty;
    private final String streamFrom;
    private final String streamInto;
    private final String readFrom;
    private final List<HopField> results;
    private final List<Mapping> mappings = new ArrayList<>();

    /** The template's, or none if it is not there yet. */
    private List<Options> transforms = List.of();

    Injecting(Options options, Traits traits) {
      this.traits = traits;
      template = options.required("filename");
      target = options.text("target_file");
      engine = options.text("run_configuration");
      executes = !options.flag("no_execution");
      allowsEmpty = options.flag("allow_empty_stream_on_execution");
      streamFrom = options.text("stream_source_transform|stream_source_step");
      String into = options.text("stream_target_transform|stream_target_step");
      streamInto = executes && !streamFrom.isEmpty() ? into : "";
      if (executes && !streamFrom.isEmpty() && into.isEmpty()) {
        throw new Refusal("the option stream_target_transform is empty");
      }
      readFrom = options.text("source_transform|source_step");
      List<HopField> listed =
          options.all("source_output_fields/source_output_field").stream()
              .map(Injecting::result)
              .toList();
      results = readFrom.isEmpty() ? List.of() : listed;
      for (Options each : options.all("mappings/mapping")) {
        mappings.add(
            new Mapping(
                each.text("source_transform|source_step"),
                each.text("source_field"),
                each.text("target_transform_name|target_step_name"),
                each.text("target_attribute_key")));
        // The key says whether it belongs to a list.
        each.ignore("target_detail");
      }
      options.ignore("create_parent_folder");
      traits.copiesAreOne();
      if (executes) {
        traits.readsCommitted(Store.FILES, Store.DATABASES);
      }
      if (!target.isEmpty()) {
        traits.writes(Store.FILES);
      }
    }

    private static HopField result(Options field) {
      HopType type = HopType.named(field.text("source_output_field_type")).orElse(HopType.STRING);
      // The rows have the template's sizes, and not these.
      field.ignore("source_output_field_length", "source_output_field_precision");
      return new HopField(field.required("source_output_field_name"), type);
    }

    @Override
    public void check(Site site) {
      Path file = site.variables().peekPath(template);
      List<KeyValues> known = new ArrayList<>();
      for (Mapping mapping : mappings) {
        boolean fixed = mapping.source().isEmpty() && Variables.namesIn(mapping.field()).isEmpty();
        known.add(
            fixed
                ? KeyValues.ofConstant(
                    mapping.transform(), mapping.key(), mapping.field(), site.variables())
                : new KeyValues(mapping.transform(), mapping.key(), true, List.of()));
      }
      ListedFields listed =
          readFrom.isEmpty() ? null : new ListedFields(readFrom, Map.of(), true, List.of());
      try {
        PipelineFile read = new PipelineFile(file);
        transforms = read.elements().all("transform");
        TemplateCheck check = new TemplateCheck(new Injection(streamInto, listed, known), read);
        check.checkKeys();
        if (executes) {
          check.checkTranslation(site, traits);
        }
      } catch (IOException reportedWhenPlanned) {
        // An earlier action may still write it, or set a variable in its name.
      } catch (Refusal | Untranslatable e) {
        throw new Refusal("in the template " + file.getFileName() + ", " + e.getMessage());
      }
    }

    @Override
    public void build(Flow flow) {
      Variables variables = flow.variables();
      Callees.checkEngine("pipeline", engine, variables);
      Map<String, List<Rows>> inputs = new LinkedHashMap<>();
      List<Rows> sources = new ArrayList<>();
      List<String> names = new ArrayList<>(flow.sources());
      names.removeIf(streamFrom::equalsIgnoreCase);
      for (String name : names) {
        sources.add(rowsOf(name, flow));
        inputs.put(InjectTransform.input(sources.size()), List.of(sources.get(sources.size() - 1)));
      }
      if (!streamFrom.isEmpty()) {
        inputs.put(InjectTransform.STREAM, List.of(ResultFields.packed(rowsOf(streamFrom, flow))));
      }
      Map<String, Live> used = new LinkedHashMap<>();
      List<Map<String, Object>> values = values(flow, names, sources, used);
      Map<String, Object> settings =
          with(
              // What it becomes depends on the rows, so even a saved file names the original.
              "file", variables.path(Callees.local(template, variables)),
              "sources", sources.size(),
              "values", values,
              "variables", used.isEmpty() ? null : used,
              "allow-empty", allowsEmpty ? true : null,
              "run", executes ? null : false,
              "save", target.isEmpty() ? null : variables.path(Callees.local(target, variables)),
              "stream-into", streamFrom.isEmpty() ? null : streamInto,
              "read-back", readFrom.isEmpty() ? null : readBack(flow));
      flow.give(flow.add("hop-inject", settings, inputs).describe(results));
    }

    private static Rows rowsOf(String source, Flow flow) {
      return flow.lanesFrom(source).isEmpty()
          ? flow.source("generate", with("rows", 0))
          : flow.from(source);
    }

    private Map<String, Object> readBack(Flow flow) {
      ListedFields listed =
          ListedFields.of(readFrom, results, executes ? flow.downstream() : List.of());
      return with(
          "transform", readFrom,
          "fields", results.isEmpty() ? null : listed.fields(),
          "more", listed.more() ? true : null,
          "printed", listed.printed().isEmpty() ? null : listed.printed());
    }

    private List<Map<String, Object>> values(
        Flow flow, List<String> names, List<Rows> sources, Map<String, Live> used) {
      List<Map<String, Object>> values = new ArrayList<>();
      Set<String> missing = new LinkedHashSet<>();
      for (Mapping mapping : mappings) {
        Map<String, Object> value = with("transform", mapping.transform(), "key", mapping.key());
        int source = names.indexOf(mapping.source());
        Optional<Options> transform = InjectedOptions.find(transforms, mapping.transform());
        if (transform.isEmpty() && !transforms.isEmpty()) {
          missing.add("into " + mapping.transform() + ", which the template lacks");
        } else if (mapping.source().isEmpty()) {
          boolean secret =
              transform.isEmpty()
                  ? mapping.key().matches("(?i).*password.*")
                  : InjectionKeys.of(transform.get()).named(mapping.key()).form()
                      == ValueForm.PASSWORD;
          String name = (secret ? "INJECTED_PASSWORD_" : "INJECTED_") + (values.size() + 1);
          String constant = flow.site().assigned(name, mapping.field());
          Variables.namesIn(constant)
              .forEach(each -> used.put(each, flow.variables().live("${" + each + "}")));
          value.put("constant", constant);
          values.add(value);
        } else if (source < 0) {
          missing.add("from " + mapping.source() + ", from which no hop brings values");
        } else if (!flow.lanesFrom(mapping.source()).isEmpty()) {
          value.put("source", source + 1);
          value.put("field", sources.get(source).field(mapping.field()).name());
          values.add(value);
        }
      }
      missing.forEach(
          what ->
              flow.site()
                  .notices()
                  .add("As in Hop, %s injects nothing %s.".formatted(flow.name(), what)));
      return values;
    }
  }
}
