package dev.millrace.hop.transform;

import dev.millrace.api.foreign.Untranslatable;
import dev.millrace.hop.project.Site;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The pipelines that one {@linkplain Traits#includes includes}, at any depth, each read once. */
final class Parts {
  private final Set<Path> met = new HashSet<>();
  private final Map<Path, HopPipeline> read = new HashMap<>();

  /** Returns the one that a file names, unless it has a fault or closes a ring. */
  Optional<HopPipeline> find(String name, Site site) {
    met.add(site.file().toAbsolutePath().normalize());
    Path file = site.variables().peekPath(name).toAbsolutePath().normalize();
    try {
      if (met.add(file)) {
        read.put(file, new PipelineFile(file).read(site.terms(), this));
      }
    } catch (IOException | Untranslatable e) {
      // Translating the part reports it, at its own lines.
    }
    return Optional.ofNullable(read.get(file));
  }
}
