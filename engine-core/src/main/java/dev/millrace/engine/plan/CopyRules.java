package dev.millrace.engine.plan;

import dev.millrace.api.Refusal;
import dev.millrace.api.Work;
import dev.millrace.api.data.Type;
import dev.millrace.engine.definition.TransformKeys;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decides a transform's copies and partitions, refusing any that could change the answer. */
final class CopyRules {
  private CopyRules() {}

  static int copies(TransformKeys keys, Work work, @Nullable Integer copiesForAll) {
    if (work instanceof Work.ByKey byKey
        && byKey.keys().values().stream().allMatch(List::isEmpty)) {
      return 1;
    }
    if (!(work instanceof Work.Single)) {
      boolean valid = TransformKeys.checkCopies(keys.copies()).isEmpty();
      return copiesForAll != null ? copiesForAll : valid ? (int) keys.copies() : 1;
    }
    if (keys.copies() > 1) {
      throw new Refusal(
          "copies",
          keys.type()
              + " must see all its rows in one place, so it cannot run in copies; remove copies");
    }
    return 1;
  }

  static Map<PlannedInput, List<String>> partitions(
      TransformKeys keys, Work work, List<PlannedInput> inputs) {
    List<String> asked = keys.partitionBy();
    if (work instanceof Work.ByKey byKey) {
      return declared(byKey, asked, inputs);
    }
    if (asked.isEmpty()) {
      return Map.of();
    }
    if (work instanceof Work.EachRow
        || work instanceof Work.EachBatch
        || work instanceof Work.InShares) {
      PlannedInput input = PlannedTransform.primary(inputs);
      asked.forEach(input::indexOf);
      return Map.of(input, asked);
    }
    throw new Refusal(
        "partition-by", keys.type() + " takes its rows in order, not by key; remove partition-by");
  }

  private static Map<PlannedInput, List<String>> declared(
      Work.ByKey work, List<String> asked, List<PlannedInput> inputs) {
    Map<PlannedInput, List<String>> partitions = new LinkedHashMap<>();
    List<Type> firstTypes = null;
    for (PlannedInput input : inputs) {
      List<String> key = work.keys().get(input);
      if (key == null) {
        throw new IllegalStateException("it gives no key for its input " + input.role());
      }
      List<Type> types =
          key.stream().map(name -> input.fields().get(input.indexOf(name)).type()).toList();
      if (firstTypes != null && !firstTypes.equals(types)) {
        throw new Refusal("its inputs' keys differ in type: " + firstTypes + " and " + types);
      }
      firstTypes = types;
      asked.forEach(input::indexOf);
      if (!asked.isEmpty() && (inputs.size() > 1 || !key.containsAll(asked))) {
        throw new Refusal(
            "partition-by",
            "partition-by " + asked + " could part rows with the same key " + key + "; remove it");
      }
      partitions.put(input, asked.isEmpty() ? key : asked);
    }
    if (partitions.isEmpty()) {
      throw new IllegalStateException("it is planned by key and has no input");
    }
    return partitions;
  }
}
