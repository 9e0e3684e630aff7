package dev.millrace.hop.inject;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that is done to a template before it runs. It reaches the translation as an argument.
 *
 * @param template the file's path
 * @param streamInto the transform that gets the caller's rows, or empty text
 * @param readBack the rows that the caller gets, if any
 */
record Injection(
    String template, String streamInto, @Nullable ListedFields readBack, List<KeyValues> values) {
  static final String ARGUMENT = "hop.inject";

  /**
   * What one key of one transform gets.
   *
   * @param constant whether its one text goes to every item of a list
   * @param texts one for each row; empty text leaves the option as it is
   */
  record KeyValues(String transform, String key, boolean constant, List<String> texts) {}

  /** Returns a line for itself and for each key, in which no text can be taken for more. */
  String encode() {
    return Stream.concat(
            Stream.of(
                Stream.concat(
                    Stream.of(template, streamInto),
                    readBack == null ? Stream.of() : readBack.encode())),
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
        head.size() == 2 ? null : ListedFields.decode(head.subList(2, head.size())),
        lines.stream()
            .skip(1)
            .map(
                line ->
                    new KeyValues(
                        line.get(0),
                        line.get(1),
                        Boolean.parseBoolean(line.get(2)),
                        line.subList(3, line.size())))
            .toList());
  }
}
