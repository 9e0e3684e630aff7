package dev.millrace.hop.transform;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.foreign.ForeignFile;
import dev.millrace.api.foreign.ForeignFormat;
import dev.millrace.api.foreign.Translating;
import dev.millrace.api.foreign.Translation;
import dev.millrace.api.foreign.Untranslatable;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.project.ConnectionCheck;
import dev.millrace.hop.project.HopFile;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.project.Sketch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;

/** A {@code .hpl} file. */
public final class PipelineFile extends HopFile {
  private static final String EDITOR = "hop.";

  /** Lets the engine open such files. */
  @ExtensionOf(point = ForeignFormat.class, name = "hpl")
  public static final class Hpl implements ForeignFormat {
    @Override
    public ForeignFile read(Path file) throws IOException {
      return new PipelineFile(file);
    }
  }

  private final BiConsumer<HopPipeline, Site> edit;

  /** Reads one, which the {@link PipelineEditor}s that its arguments name will edit. */
  public PipelineFile(Path file) throws IOException {
    super(file, "pipeline");
    edit = PipelineFile::editByArguments;
  }

  private PipelineFile(PipelineFile original, BiConsumer<HopPipeline, Site> edit) {
    super(original);
    this.edit = edit;
  }

  /** Returns the same file, to be checked and translated as another edit leaves it. */
  public PipelineFile edited(BiConsumer<HopPipeline, Site> other) {
    return new PipelineFile(this, other);
  }

  /** Reads every option, or throws {@link Untranslatable}. */
  public HopPipeline read(Translating terms) {
    return read(terms, new Parts());
  }

  HopPipeline read(Translating terms, Parts parts) {
    Options root = elements();
    return new HopPipeline(root, start(root, terms), parts, pipeline -> {});
  }

  private Site start(Options root, Translating terms) {
    root.only("info/pipeline_type", "Normal", "SingleThreaded", "SerialSingleThreaded");
    Site site = site(root, terms);
    // The rest is about logging, history and the editor.
    root.ignore("info", "notepads", "attributes");
    return site;
  }

  private static void editByArguments(HopPipeline pipeline, Site site) {
    site.terms()
        .arguments()
        .forEach(
            (name, value) -> {
              if (name.startsWith(EDITOR) && !value.inherited()) {
                site.terms()
                    .extension(PipelineEditor.class, name.substring(EDITOR.length()))
                    .ifPresent(editor -> editor.edit(pipeline, value.text(), site));
              }
            });
  }

  @Override
  public Outline precheck(Translating terms) {
    return precheck(terms, Set.of());
  }

  /** Like {@link #precheck(Translating)}, where the run will replace some connections. */
  public Outline precheck(Translating terms, Set<String> replaced) {
    Options root = elements();
    Site site = start(root, terms);
    HopPipeline pipeline =
        new HopPipeline(root, site, new Parts(), read -> edit.accept(read, site));
    if (!terms.isKept()) {
      checkConnections(pipeline, site, replaced);
    }
    return new Outline(
        pipeline.variablesSet().keySet(),
        pipeline.calls().stream().map(site.variables()::peekPath).toList());
  }

  private static void checkConnections(HopPipeline pipeline, Site site, Set<String> replaced) {
    List<Untranslatable.Flaw> flaws = new ArrayList<>();
    for (HopTransform transform : pipeline.transforms.values()) {
      String name = transform.traits.connection;
      try {
        if (!name.isEmpty() && !replaced.contains(name)) {
          site.terms()
              .extension(ConnectionCheck.class, "rdbms")
              .ifPresent(connections -> connections.check(name, site));
        }
      } catch (Unsupported lack) {
        flaws.add(
            new Untranslatable.Flaw(transform.line, transform.name + ": " + lack.getMessage()));
      }
    }
    if (!flaws.isEmpty()) {
      throw new Untranslatable(flaws);
    }
  }

  @Override
  public Translation translate(Translating terms) {
    Options root = elements();
    Site site = start(root, terms);
    HopPipeline pipeline =
        new HopPipeline(root, site, new Parts(), read -> edit.accept(read, site));
    List<Step> steps =
        pipeline.transforms.isEmpty() ? List.of() : new Assembly(pipeline, site).steps();
    if (steps.isEmpty()) {
      return site.translation(
          Map.of(
              "transforms",
              Map.of("Nothing", Settings.with("type", "generate", "with", Map.of("rows", 0)))),
          Map.of());
    }
    return NativePipeline.of(steps, root.text("info/description"), site);
  }

  @Override
  public Optional<Translation> sketch(Translating terms) {
    Options root = elements();
    Sketch sketch = new Sketch();
    for (Options transform : root.all("transform")) {
      sketch.add(transform, Sketch.placeOf(transform.child("GUI")));
      if (!transform.flag("distribute", true)) {
        sketch.set(transform.text("name"), "send", "copy");
      }
    }
    List<List<String>> errorHops =
        root.all("transform_error_handling/error").stream()
            .filter(error -> error.flag("is_enabled"))
            .map(error -> List.of(error.text("source_transform"), error.text("target_transform")))
            .toList();
    for (Options hop : root.all("order/hop")) {
      String output =
          errorHops.contains(List.of(hop.text("from"), hop.text("to"))) ? ".errors" : "";
      sketch
          .find(hop.text("from"))
          .filter(source -> hop.flag("enabled", true))
          .ifPresent(source -> sketch.link(hop.text("to"), "from", source + output));
    }
    return Optional.of(sketch.end("transforms", path(), defaults(), terms));
  }
}
