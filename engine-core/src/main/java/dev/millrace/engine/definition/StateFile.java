package dev.millrace.engine.definition;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Refusal;
import dev.millrace.api.file.Location;
import dev.millrace.engine.yaml.Node;
import dev.millrace.engine.yaml.Problems;
import dev.millrace.engine.yaml.RefusedException;
import dev.millrace.engine.yaml.YamlReader;
import java.nio.file.Files;
import java.util.Map;
import java.util.TreeMap;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;

/** The file in which a pipeline keeps the values of parameters from one run to the next. */
public record StateFile(Location location) {
  private static final String HEADER =
      "# Values kept for the next run. Delete this file to start again from the defaults.\n";

  /** Refuses a location that is no file's. */
  public StateFile {
    if (location.text().isEmpty()
        || location.isStandardStream()
        || Files.isDirectory(location.path())) {
      throw new Refusal("state takes the path of a file");
    }
  }

  /** Returns what it holds now. The values are data, so nothing is filled into them. */
  Map<String, String> read(Problems problems) {
    Map<String, String> values = new TreeMap<>();
    if (!Files.exists(location.path())) {
      return values;
    }
    try {
      Node root = YamlReader.read(location.path(), problems);
      if (root instanceof Node.Mapping map
          && map.entries().values().stream().allMatch(StateFile::isValue)) {
        map.entries()
            .forEach((name, entry) -> values.put(name, ((Node.Scalar) entry.value()).text()));
      } else if (!root.isNull()) {
        problems.add(root.place(), "a state file holds only NAME: value lines; mend or delete it");
      }
    } catch (RefusedException e) {
      problems.addAll(e.problems());
    }
    return values;
  }

  private static boolean isValue(Node.Entry entry) {
    return entry.value() instanceof Node.Scalar && !entry.value().isNull();
  }

  /** Returns what it should hold, once some values have changed. */
  public byte[] with(Map<String, String> changed) {
    Problems problems = new Problems();
    Map<String, String> values = read(problems);
    problems.refuseIfAny();
    values.putAll(changed);
    DumpSettings settings =
        DumpSettings.builder()
            .setDefaultFlowStyle(FlowStyle.BLOCK)
            .setDefaultScalarStyle(ScalarStyle.DOUBLE_QUOTED)
            .setSplitLines(false)
            .build();
    return (HEADER + new Dump(settings).dumpToString(values)).getBytes(UTF_8);
  }
}
