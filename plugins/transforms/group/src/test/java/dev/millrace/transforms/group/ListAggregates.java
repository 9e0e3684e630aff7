package dev.millrace.transforms.group;

import static java.util.stream.Collectors.joining;

import dev.millrace.api.data.Type;
import dev.millrace.libraries.expressions.Decimals;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The obvious way to aggregate a list of values. */
final class ListAggregates {
  private ListAggregates() {}

  static @Nullable Object apply(
      String function, boolean distinct, Type type, List<@Nullable Object> all) {
    Set<Object> seen = new TreeSet<>(ListAggregates::compare);
    List<Object> values = new ArrayList<>();
    for (Object value : all) {
      if (value != null && (seen.add(value) || !distinct)) {
        values.add(value);
      }
    }
    return switch (function) {
      case "count" -> Long.valueOf(values.size());
      case "first" -> all.get(0);
      case "last" -> all.get(all.size() - 1);
      default -> values.isEmpty() ? null : ofValues(function, type, values);
    };
  }

  private static @Nullable Object ofValues(String function, Type type, List<Object> values) {
    return switch (function) {
      case "min" -> Collections.min(values, ListAggregates::compare);
      case "max" -> Collections.max(values, ListAggregates::compare);
      case "bool_and" -> !values.contains(false);
      case "bool_or" -> values.contains(true);
      case "string_agg" -> values.stream().map(type::print).collect(joining(","));
      case "sum" -> sum(type, values);
      case "avg" ->
          sum(type, values) instanceof BigDecimal exact
              ? Decimals.divide(exact, BigDecimal.valueOf(values.size()))
              : (Object) (sum(type, values).doubleValue() / values.size());
      default -> spread(function, values);
    };
  }

  private static Number sum(Type type, List<Object> values) {
    return switch (type) {
      case INTEGER -> values.stream().map(Long.class::cast).reduce(0L, Math::addExact);
      case NUMBER -> values.stream().map(Double.class::cast).reduce(0.0, Double::sum);
      default ->
          values.stream().map(BigDecimal.class::cast).reduce(BigDecimal.ZERO, BigDecimal::add);
    };
  }

  private static @Nullable Double spread(String function, List<Object> values) {
    double[] numbers =
        values.stream().mapToDouble(value -> ((Number) value).doubleValue()).toArray();
    double mean = Arrays.stream(numbers).average().orElseThrow();
    int divisor = numbers.length - (function.endsWith("_pop") ? 0 : 1);
    double variance = Arrays.stream(numbers).map(x -> (x - mean) * (x - mean)).sum() / divisor;
    return divisor == 0 ? null : function.startsWith("stddev") ? Math.sqrt(variance) : variance;
  }

  static int compare(Object a, Object b) {
    if (a instanceof String text) {
      return Arrays.compare(text.codePoints().toArray(), ((String) b).codePoints().toArray());
    } else if (a instanceof byte[] bytes) {
      return Arrays.compareUnsigned(bytes, (byte[]) b);
    } else if (a instanceof Double number) {
      return number.doubleValue() == (Double) b ? 0 : number.compareTo((Double) b);
    }
    @SuppressWarnings("unchecked")
    Comparable<Object> comparable = (Comparable<Object>) a;
    return comparable.compareTo(b);
  }
}
