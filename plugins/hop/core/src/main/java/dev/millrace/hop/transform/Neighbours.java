package dev.millrace.hop.transform;

import dev.millrace.api.Refusal;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.XmlFile;
import java.io.IOException;
import java.util.List;

/** The other transforms of a file, for the few options whose meaning depends on them. */
public final class Neighbours {
  private Neighbours() {}

  /** Returns the options of all its transforms, this one's too. */
  public static List<Options> of(Flow flow) {
    try {
      return XmlFile.read(flow.site().file(), "pipeline").parse().all("transform");
    } catch (IOException e) {
      throw new Refusal("cannot read " + e.getMessage());
    }
  }
}
