package dev.millrace.hop.web.requests;

import static java.util.stream.Collectors.joining;

import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.value.Sql;
import java.util.List;
import java.util.Set;

/**
 * When a REST client tries again. A status that is listed, for a method that is, fails in the end.
 */
record RestRetries(int times, List<String> methods, List<Integer> statuses) {
  private static final Set<Integer> PASSING = Set.of(408, 429, 500, 502, 503, 504);

  static RestRetries read(Options options) {
    options.ignore("retryDelayMs");
    return new RestRetries(
        Math.max(0, options.integer("retryTimes", 0)),
        options.all("retryMethods/retryMethod").stream().map(Options::text).toList(),
        options.all("retryStatusCodes/retryStatusCode").stream()
            .map(code -> code.text().strip())
            .filter(code -> code.matches("[345]\\d\\d"))
            .map(Integer::valueOf)
            .toList());
  }

  /** Sets them for one method. */
  void apply(RequestSteps request, String method) {
    boolean applies = methods.contains(method);
    request.set("fail-on", applies ? statuses : List.of());
    request.set("retries", applies ? checked(List.of(method)) : 0);
  }

  /** Sets them where an expression gives the method. */
  void applyByRow(RequestSteps request, String method) {
    request.set("fail-on", List.of());
    request.set("retries", methods.isEmpty() ? 0 : checked(methods));
    if (!methods.isEmpty() && !statuses.isEmpty()) {
      request.failIf(
          status ->
              "upper(trim(%s)) in (%s) and %s in (%s)"
                  .formatted(
                      method,
                      methods.stream().map(Sql::text).collect(joining(", ")),
                      status,
                      statuses.stream().map(String::valueOf).collect(joining(", "))));
    }
  }

  private int checked(List<String> repeated) {
    if (times > 0 && !Set.of("GET", "HEAD", "PUT", "DELETE").containsAll(repeated)) {
      throw new Unsupported("retrying a request that may have arrived, such as a POST,");
    } else if (times > 0 && !PASSING.containsAll(statuses)) {
      throw new Unsupported("retrying after other statuses than 408, 429, 500, 502, 503 and 504");
    }
    return times;
  }
}
