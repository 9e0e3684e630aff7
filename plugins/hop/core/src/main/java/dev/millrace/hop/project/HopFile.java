package dev.millrace.hop.project;

import dev.millrace.api.foreign.ForeignFile;
import dev.millrace.api.foreign.Translating;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.XmlFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A pipeline or workflow that is parsed once, however often it is translated. */
public abstract class HopFile implements ForeignFile {
  private final Path path;
  private final Options parsed;
  private final Map<String, String> defaults;

  /** Reads one whose outermost element is {@code pipeline} or {@code workflow}. */
  protected HopFile(Path path, String kind) throws IOException {
    this.path = path;
    parsed = XmlFile.read(path, kind).parse();
    defaults = Site.parametersIn(headOf(parsed));
  }

  /** Makes one with the content of another. */
  protected HopFile(HopFile other) {
    path = other.path;
    parsed = other.parsed;
    defaults = other.defaults;
  }

  private static Options headOf(Options root) {
    return root.tag().equals("pipeline") ? root.child("info") : root;
  }

  /** Returns where it is. */
  public final Path path() {
    return path;
  }

  /** Returns a new copy of its elements. */
  public final Options elements() {
    return parsed.copy();
  }

  @Override
  public final boolean isWorkflow() {
    return parsed.tag().equals("workflow");
  }

  @Override
  public final Set<String> parameters() {
    return defaults.keySet();
  }

  /** Returns its parameters with their defaults. */
  public final Map<String, String> defaults() {
    return defaults;
  }

  /**
   * Returns the parameters whose default is empty. In Hop each hides the caller's variable, unless
   * that is passed.
   */
  public final List<String> withoutDefault() {
    return parameters().stream().filter(name -> "".equals(defaults.get(name))).toList();
  }

  /** Starts to check or translate a copy of its elements. */
  protected final Site site(Options root, Translating terms) {
    String name = Site.nameIn(headOf(root), path);
    return Site.of(path, isWorkflow() ? "Workflow" : "Pipeline", name, defaults, terms);
  }
}
