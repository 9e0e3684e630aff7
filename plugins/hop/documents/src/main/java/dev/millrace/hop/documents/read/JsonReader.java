package dev.millrace.hop.documents.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.jayway.jsonpath.Configuration;
import com.jayway.jsonpath.JsonPath;
import com.jayway.jsonpath.JsonPathException;
import com.jayway.jsonpath.Option;
import dev.millrace.api.Refusal;
import dev.millrace.api.data.Type;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.documents.read.HopJsonInput.Settings;
import dev.millrace.hop.input.FileRows;
import dev.millrace.hop.input.FoundFile;
import dev.millrace.hop.value.HopType;
import dev.millrace.libraries.formats.MarkedText;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import net.minidev.json.JSONStyle;
import net.minidev.json.JSONValue;
import org.jspecify.annotations.Nullable;

/** Makes rows of documents, each of which is whole in memory, since a path may lead anywhere. */
final class JsonReader {
  private static final JSONStyle PLAIN_SLASHES = new JSONStyle(JSONStyle.FLAG_PROTECT_4WEB);

  private final Settings settings;
  private final FileRows out;
  private final int dropped;
  private final List<String> names;
  private final List<Values> fields;
  private final List<JsonPath> paths;
  private final Configuration configuration;
  private List<@Nullable Object> before = List.of();

  /** Takes the input's column to leave out, or -1. */
  JsonReader(Settings settings, FileRows out, int dropped) {
    this.dropped = dropped;
    this.settings = settings;
    this.out = out;
    names = List.copyOf(settings.fields().keySet());
    fields = List.copyOf(settings.fields().values());
    paths = fields.stream().map(field -> compile(requireNonNull(field.path()))).toList();
    Configuration lists =
        Configuration.defaultConfiguration()
            .addOptions(Option.SUPPRESS_EXCEPTIONS, Option.ALWAYS_RETURN_LIST);
    configuration =
        settings.leafToNull() || isTree()
            ? lists.addOptions(Option.DEFAULT_PATH_LEAF_TO_NULL)
            : lists;
  }

  /**
   * In a field of Hop's type JSON, a missing last key is always a null, and that counts as found.
   */
  private boolean isTree() {
    return settings.holds() == HopJsonInput.Holds.JSON;
  }

  static JsonPath compile(String path) {
    try {
      return JsonPath.compile(path);
    } catch (JsonPathException | IllegalArgumentException e) {
      throw new Refusal(path, Failure.quote(path) + " is no JSONPath: " + e.getMessage());
    }
  }

  void readAll() throws IOException {
    if (settings.source().field() != null && settings.holds() != HopJsonInput.Holds.FILE) {
      out.forEachRow((row, reject) -> read(out.textOf(row), row, reject));
      return;
    }
    out.forEachFile(
        (found, reject) -> {
          found.require();
          if (found.files().isEmpty() && settings.requireFiles()) {
            reject.accept("no file was found");
          }
        },
        this::read);
  }

  private void read(FoundFile file, List<@Nullable Object> row, Consumer<String> reject)
      throws IOException {
    String text;
    try {
      MarkedText marked =
          MarkedText.of(new ByteArrayInputStream(FoundFile.bytesOf(file.open())), UTF_8);
      text = new String(marked.content().readAllBytes(), marked.encoding());
    } catch (Failure failure) {
      reject.accept(String.valueOf(failure.getMessage()));
      return;
    }
    if (!file.isEmpty()) {
      read(text, row, cause -> reject.accept(file.name() + ": " + cause));
    } else if (!settings.skipEmpty()) {
      reject.accept(file.name() + " is empty");
    }
  }

  private void read(String text, List<@Nullable Object> row, Consumer<String> reject) {
    List<@Nullable Object> passed = new ArrayList<>(row);
    if (dropped >= 0) {
      passed.remove(dropped);
    }
    List<List<?>> lists;
    try {
      lists =
          text.isEmpty() && settings.skipEmpty()
              ? Collections.nCopies(paths.size(), List.of())
              : lists(text.isEmpty() ? "{}" : text);
    } catch (Failure failure) {
      reject.accept(String.valueOf(failure.getMessage()));
      return;
    }
    // A document in which nothing is found gives one row of nulls.
    int count = Math.max(1, lists.stream().mapToInt(List::size).max().orElse(0));
    for (int item = 0; item < count && !out.isFull(); item++) {
      List<@Nullable Object> values;
      try {
        values = values(lists, item);
      } catch (Failure failure) {
        reject.accept(String.valueOf(failure.getMessage()));
        continue;
      }
      Values.repeat(fields, values, before);
      before = values;
      out.add(passed, values);
    }
  }

  private List<List<?>> lists(String text) {
    List<List<?>> lists = new ArrayList<>();
    int size = 0;
    try {
      Object document = configuration.jsonProvider().parse(text);
      // The parser is lenient, and takes a comment or any other words for a string with no quotes.
      if (document instanceof String && !text.isBlank() && !text.stripLeading().startsWith("\"")) {
        throw new Failure("it is not JSON, but starts with " + Failure.quote(text.strip()));
      }
      for (int i = 0; i < paths.size(); i++) {
        Object found = document == null ? null : paths.get(i).read(document, configuration);
        List<?> list =
            found instanceof List<?> items ? items : found == null ? List.of() : List.of(found);
        String subject =
            "field %s: the path %s finds "
                .formatted(Failure.quote(names.get(i)), fields.get(i).path());
        if (settings.requirePaths() && list.stream().allMatch(item -> item == null && !isTree())) {
          throw new Failure(subject + "nothing");
        } else if (size > 0 && !list.isEmpty() && list.size() != size) {
          throw new Failure(
              subject
                  + list.size()
                  + " values, but the paths before it "
                  + size
                  + "; read each list with a transform of its own");
        }
        size = Math.max(size, list.size());
        lists.add(list);
      }
    } catch (JsonPathException e) {
      throw new Failure(
          "not valid JSON: "
              + Failure.quote(
                  String.valueOf((e.getCause() == null ? e : e.getCause()).getMessage())),
          e);
    }
    return lists;
  }

  private List<@Nullable Object> values(List<List<?>> lists, int item) {
    List<@Nullable Object> values = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      Object value = lists.get(i).isEmpty() ? null : lists.get(i).get(item);
      try {
        values.add(value == null ? null : value(value, fields.get(i)));
      } catch (Failure | IllegalArgumentException e) {
        throw new Failure(
            "field %s: %s is %s"
                .formatted(
                    Failure.quote(names.get(i)),
                    Failure.quote(String.valueOf(value)),
                    e.getMessage()),
            e);
      }
    }
    return values;
  }

  private @Nullable Object value(Object value, Values field) {
    if (value instanceof Number && field.type().isNumeric()) {
      Type type = field.type().type();
      // Hop drops the decimals.
      return type.parse(
          type == Type.INTEGER
              ? ((BigDecimal) Type.DECIMAL.parse(value.toString())).toBigInteger().toString()
              : value.toString());
    }
    boolean plain = field.type() == HopType.JSON || isTree();
    String text =
        value instanceof Map || value instanceof List
            ? JSONValue.toJSONString(value, plain ? PLAIN_SLASHES : JSONStyle.NO_COMPRESS)
            : value.toString();
    return text.isBlank() ? null : field.convert(text);
  }
}
