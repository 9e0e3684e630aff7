package dev.millrace.hop.inject;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;
import java.util.stream.Stream;

/**
 * All that is done to a template before it runs. It reaches the translation as an argument.
 *
 * @param template the file's path
 * @param streamInto the transform that gets the caller's rows, or empty text
 * @param readFrom the transform whose rows the caller gets, or empty text
 */
record Injection(String template, String streamInto, String readFrom, List<Values> values) {
  static final String ARGUMENT = "hop.inject";

  /**
   * What one key of one transform gets.
   *
   * @param constant whether its one text goes to every item of a list
   * @param texts one for each row; empty text leaves the option as it is
   */
  record Values(String transform, String key, boolean constant, List<String> texts) {}

  /** Returns a line for itself and for each key, in which no text can be taken for more. */
  String encode() {
    return Stream.concat(
            Stream.of(Stream.of(template, streamInto, readFrom)),
            values.stream()
                .map(
                    each ->
                        Stream.concat(
                            Stream.of(each.transform, each.key, String.valueOf(each.constant)),
                            each.texts.stream())))
        .map(line -> line.map(text -> URLEncoder.encode(text, UTF_8)).collect(joining(",")))
        .collect(joining("\n"));
  }

  static Injection decode(String encoded) {
    List<List<String>> lines =
        encoded
            .lines()
            .map(
                line ->
                    Stream.of(line.split(",", -1))
                        .map(text -> URLDecoder.decode(text, UTF_8))
                        .toList())
            .toList();
    List<String> head = lines.get(0);
    return new Injection(
        head.get(0),
        head.get(1),
        head.get(2),
        lines.stream()
            .skip(1)
            .map(
                line ->
                    new Values(
                        line.get(0),
                        line.get(1),
                        Boolean.parseBoolean(line.get(2)),
                        line.subList(3, line.size())))
            .toList());
  }
}
