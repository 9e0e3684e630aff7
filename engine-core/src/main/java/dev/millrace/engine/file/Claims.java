package dev.millrace.engine.file;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * Who writes which file. A clash would otherwise show only at commit, after others had published.
 */
final class Claims {
  private final Map<Path, String> files = new HashMap<>();

  /** For each folder above a claimed file, one such file. */
  private final Map<Path, Path> folders = new HashMap<>();

  /** Claims a file, by its real path, or says who is in the way. */
  synchronized void add(Path target, String owner) throws FileProblem {
    Path taken = folders.get(target);
    for (Path above = target; taken == null && above != null; above = above.getParent()) {
      taken = files.containsKey(above) ? above : null;
    }
    if (taken != null) {
      throw new FileProblem(
          "\"" + files.get(taken) + "\" writes " + (taken.equals(target) ? "it too" : taken));
    }
    files.put(target, owner);
    for (Path above = target.getParent(); above != null; above = above.getParent()) {
      folders.putIfAbsent(above, target);
    }
  }
}
