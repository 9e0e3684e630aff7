package dev.millrace.hop.transform;

import dev.millrace.api.Refusal;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Metadata;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.project.Sketch;
import dev.millrace.hop.project.Variables;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One transform of a Hop pipeline: the keys that all types have, and its translator's recipe. */
final class HopTransform {
  final String name;
  final int line;
  final String description;
  final boolean distributes;
  final String partitionSchema;
  final List<Long> place;
  final Options options;
  final Traits traits = new Traits();
  String copies;
  String partitionMethod;
  boolean replaced;
  TransformTranslator.Recipe recipe = flow -> flow.give(flow.input());
  @Nullable ErrorHop errorHop;
  @Nullable Consumer<Rows> tap;

  HopTransform(Options options) {
    this.options = options;
    name = options.text("name");
    line = options.line();
    description = options.text("description");
    distributes = options.flag("distribute", true);
    copies = options.text("copies", "1").strip();
    partitionMethod = options.text("partitioning/method", "none");
    partitionSchema = options.text("partitioning/schema_name");
    place = Sketch.placeOf(options.child("GUI"));
    // Partitions only decide which copy gets a row, and copies do not change the answer here.
    options.ignore("GUI", "attributes", "partitioning/field_name", "target_transform_partitioning");
  }

  void read(Site site) {
    TransformTranslator translator =
        site.translator(TransformTranslator.class, options.required("type"));
    options.only(
        "partitioning/method", "none", "ModPartitioner", "Mirror to all partitions", "Mirror");
    recipe = translator.read(options, traits);
    options.refuseUnread();
    recipe.check(site);
  }

  void build(Flow flow) {
    recipe.build(flow);
    List<Rows> given =
        Stream.concat(
                Stream.ofNullable(flow.main), flow.targets.values().stream().flatMap(List::stream))
            .toList();
    if (tap != null && !given.isEmpty()) {
      tap.accept(given.size() == 1 ? given.get(0) : flow.junction("tap", given));
      // As in Hop, only the first copy is heard.
      tap = null;
    }
  }

  boolean isPartitioned() {
    return !partitionMethod.equalsIgnoreCase("none");
  }

  boolean isPartitionedLike(HopTransform other) {
    return isPartitioned()
        && isMirrored() == other.isMirrored()
        && partitionSchema.equalsIgnoreCase(other.partitionSchema);
  }

  /** Returns whether it names a transform as the target of some rows, or of its errors. */
  boolean names(String target) {
    return traits.targets.contains(target)
        || (errorHop != null && errorHop.target().equals(target));
  }

  /** Returns whether each of its partitions gets every row. */
  boolean isMirrored() {
    return partitionMethod.toLowerCase(Locale.ROOT).startsWith("mirror");
  }

  /** Returns how many copies Hop would run. */
  int count(Variables variables) {
    long count = variables.fixedNumber(copies, 1);
    if (isPartitioned()) {
      Options schema = Metadata.read("partition", variables.fixed(partitionSchema), variables);
      count =
          schema.flag("dynamicallyDefined")
              ? variables.fixedNumber(schema.text("numberOfPartitions"), 1)
              : schema.all("partitionIDs").size();
    }
    if (count < 1 || count > 1024) {
      throw new Refusal("copies must be from 1 to 1,024, not " + count);
    }
    return (int) count;
  }
}
