package dev.millrace.hop.workflows;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.foreign.ForeignFile;
import dev.millrace.api.foreign.ForeignFormat;
import dev.millrace.api.foreign.Translating;
import dev.millrace.api.foreign.Translation;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.XmlFile;
import dev.millrace.hop.project.Site;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;

/** A {@code .hwf} file. */
public final class WorkflowFile implements ForeignFile {
  /** Lets the engine open such files. */
  @ExtensionOf(point = ForeignFormat.class, name = "hwf")
  public static final class Hwf implements ForeignFormat {
    @Override
    public ForeignFile read(Path file) throws IOException {
      return new WorkflowFile(file);
    }
  }

  private final Path file;
  private final XmlFile xml;
  private final Map<String, String> defaults;

  /** Reads one. */
  public WorkflowFile(Path file) throws IOException {
    this.file = file;
    xml = XmlFile.read(file, "workflow");
    defaults = Site.parametersIn(xml.parse());
  }

  @Override
  public boolean isWorkflow() {
    return true;
  }

  @Override
  public Set<String> parameters() {
    return defaults.keySet();
  }

  /** Returns its parameters with their defaults. */
  public Map<String, String> defaults() {
    return defaults;
  }

  HopWorkflow read(Translating terms, boolean early) {
    Options root = xml.parse();
    return new HopWorkflow(
        root, Site.of(file, "Workflow", Site.nameIn(root, file), defaults, terms), early);
  }

  @Override
  public Outline precheck(Translating terms) {
    HopWorkflow workflow = read(terms, true);
    Setters.refuseFixed(workflow);
    return new Outline(workflow.effects.variables.keySet(), workflow.calls());
  }

  @Override
  public Translation translate(Translating terms) {
    return new Routing(read(terms, false)).translation();
  }
}
