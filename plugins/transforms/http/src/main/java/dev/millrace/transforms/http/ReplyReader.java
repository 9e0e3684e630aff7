package dev.millrace.transforms.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.api.data.Column;
import dev.millrace.api.data.Type;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Tree;
import dev.millrace.libraries.json.JsonDecoder;
import dev.millrace.libraries.json.JsonSplit;
import dev.millrace.libraries.json.JsonValues;
import dev.millrace.libraries.web.Content;
import dev.millrace.libraries.web.Reply;
import dev.millrace.libraries.web.ReplyOutline;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns replies into the added columns, for one copy. */
final class ReplyReader {
  static final int MOST_BYTES = 16 << 20;

  /**
   * What a reply has given its rows.
   *
   * @param faults why some rows have failed, by their indexes
   */
  record Result(List<Column> columns, Map<Integer, String> faults) {}

  private final ReplyFields fields;
  private final MissingFields missing;
  private final ErrorCheck errors;
  private final @Nullable JsonDecoder values;
  private final @Nullable JsonDecoder items;

  ReplyReader(ReplyFields fields, MissingFields missing, Context context) {
    this.fields = fields;
    this.missing = missing;
    errors = new ErrorCheck(fields.settings);
    values = fields.values == null ? null : fields.values.decoder(context::isUsed);
    items = fields.items == null ? null : fields.items.decoder(name -> true);
    missing.join();
  }

  Result read(Reply reply, int rows, long millis) throws IOException {
    String prefix = reply.describe() + ", but ";
    try {
      HttpTransform.Settings settings = fields.settings;
      byte[] bytes = settings.bytesField() == null ? null : reply.bytes(MOST_BYTES);
      Result result = decode(reply, rows);
      if (bytes != null) {
        result.columns().add(Column.of(Type.BINARY, Collections.nCopies(rows, bytes)));
      }
      if (settings.headersField() != null) {
        result.columns().add(Column.of(Type.TEXT, Collections.nCopies(rows, headersOf(reply))));
      }
      if (settings.timeField() != null) {
        result.columns().add(Column.of(Type.INTEGER, Collections.nCopies(rows, millis)));
      }
      result.faults().replaceAll((row, fault) -> prefix + reply.redact(fault));
      return result;
    } catch (Failure e) {
      return failed(rows, prefix + reply.redact(String.valueOf(e.getMessage())));
    }
  }

  Result failed(int rows, String fault) {
    Map<Integer, String> faults = new HashMap<>();
    IntStream.range(0, rows).forEach(row -> faults.put(row, fault));
    return new Result(
        fields.added.stream().map(field -> Column.nulls(field.type(), rows)).toList(), faults);
  }

  private Result decode(Reply reply, int rows) throws IOException {
    boolean heedsErrors =
        fields.settings.failOn() == null && fields.settings.request().heedsErrorIn(reply);
    Tree outline = heedsErrors ? ReplyOutline.of(reply) : new Tree.Scalar(null);
    Optional<String> error = errors.inWhole(outline, reply);
    if (error.isPresent()) {
      throw new Failure(error.get());
    }
    boolean hasItems =
        heedsErrors
            && items != null
            && (fields.settings.rows() != null || outline instanceof Tree.Sequence);
    boolean keepsBody = fields.settings.bodyField() != null;
    String body =
        keepsBody || hasItems || (values != null && reply.isSuccess()) ? textOf(reply) : "";
    // An accepted failure has the fields of an error, if any.
    byte[] json = reply.isSuccess() ? body.getBytes(UTF_8) : new byte[0];
    List<Column> columns = new ArrayList<>();
    Map<Integer, String> faults = new HashMap<>();
    if (values != null) {
      JsonSplit split = valuesFor(json, rows);
      JsonDecoder.Decoded decoded = values.decode(split);
      columns.addAll(decoded.rows().columns());
      decoded.faults().forEach((row, fault) -> faults.put(row, worded(fault)));
      Map<Integer, String> reported = hasItems ? errors.inItems(split, reply) : Map.of();
      faults.putAll(reported);
      if (reported.size() < rows) {
        missing.search(split);
      }
    } else if (hasItems) {
      faults.putAll(errorsOfUnreadItems(json, rows, reply));
    }
    if (fields.settings.statusField() != null) {
      columns.add(Column.of(Type.INTEGER, Collections.nCopies(rows, (long) reply.status())));
    }
    if (keepsBody) {
      if ((long) rows * body.length() > MOST_BYTES) {
        throw new Failure(
            "its body is too long to be in every row of the batch; leave out body-field");
      }
      columns.add(Column.of(Type.TEXT, Collections.nCopies(rows, body)));
    }
    return new Result(columns, faults);
  }

  /** Items that no field is read from need not pair with the rows, unless one is an error. */
  private Map<Integer, String> errorsOfUnreadItems(byte[] json, int rows, Reply reply) {
    JsonSplit found = itemsIn(json, rows);
    Map<Integer, String> reported = errors.inItems(found, reply);
    if (!reported.isEmpty() && found.rows() != rows) {
      throw new Failure(new TreeMap<>(reported).firstEntry().getValue());
    }
    return reported;
  }

  /** A header that is repeated has an array. */
  private static String headersOf(Reply reply) {
    Map<String, Tree> headers = new LinkedHashMap<>();
    for (String name : reply.headerNames()) {
      List<Tree> values = reply.headers(name).stream().<Tree>map(Tree.Scalar::new).toList();
      headers.put(name, values.size() == 1 ? values.get(0) : new Tree.Sequence(values));
    }
    return new String(Content.json(new Tree.Mapping(headers)).bytes(), UTF_8);
  }

  private static String textOf(Reply reply) throws IOException {
    StringWriter text = new StringWriter();
    try {
      (reply.isSuccess() ? reply : reply.buffered(MOST_BYTES)).reader().transferTo(text);
    } catch (CharacterCodingException e) {
      throw new Failure("its body is not text in " + reply.charset().orElse(UTF_8));
    }
    return text.toString();
  }

  /** Returns a value for each row: its item of an array, or else what the whole reply says. */
  private JsonSplit valuesFor(byte[] json, int rows) {
    if (items == null) {
      return JsonValues.of(json);
    }
    JsonSplit each = itemsIn(json, rows);
    if (each.rows() != rows) {
      throw new Failure(
          "its array has %d items for %d rows, so they cannot be paired"
              .formatted(each.rows(), rows));
    }
    return each;
  }

  private JsonSplit itemsIn(byte[] json, int rows) {
    JsonDecoder.Decoded found = requireNonNull(items).decode(JsonValues.of(json));
    if (!found.faults().isEmpty()) {
      throw new Failure(worded(found.faults().firstEntry().getValue()));
    }
    byte[] part = requireNonNullElse((String) found.rows().column(0).get(0), "").getBytes(UTF_8);
    JsonValues each = new JsonValues();
    if (part.length == 0 && json.length > 0 && fields.settings.rows() != null) {
      throw new Failure("it has nothing at " + fields.settings.rows() + "; mend `rows`");
    } else if (part.length > 0 && part[0] == '[') {
      for (int at = 1; at < part.length - 1; ) {
        at = each.addItem(part, at, part.length) + 1;
      }
    } else if ((long) rows * part.length > MOST_BYTES) {
      throw new Failure("it is no array; name the one that has an item for each row in `rows`");
    } else {
      IntStream.range(0, rows).forEach(row -> each.add(part, 0, part.length));
    }
    return each.take();
  }

  private static String worded(String fault) {
    return fault.replaceFirst("^the row", "the reply");
  }

  void close() {
    missing.leave();
  }
}
