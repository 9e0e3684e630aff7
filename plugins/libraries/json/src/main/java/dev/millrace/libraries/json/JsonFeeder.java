package dev.millrace.libraries.json;

import dev.millrace.api.data.Column;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.profile.ColumnCandidate;
import dev.millrace.api.profile.ProfileFeed;
import dev.millrace.libraries.formats.ValueSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToLongFunction;

/**
 * Gives a profile rows whose keys have been found. An object is read whole too, since a later row
 * may have another kind of value in its place, which makes it one field.
 */
final class JsonFeeder {
  /** A key, with the range of its parsers. */
  private record Read(FoundKey key, String name, int from, int to) {}

  private final ValueSettings values;
  private final List<Read> reads = new ArrayList<>();
  private final List<JsonFieldParser> parsers = new ArrayList<>();

  JsonFeeder(FoundKey row, ValueSettings values) {
    this.values = values;
    addMembers(row, JsonPath.ROOT, "");
  }

  private void addMembers(FoundKey parent, JsonPath above, String prefix) {
    parent.members.forEach(
        (member, key) -> {
          if (key.seen) {
            JsonPath path = above.then(new JsonPath.Key(member));
            add(key, path, prefix + member);
            if (key.isFlattened()) {
              addMembers(key, path, prefix + member + ".");
            }
          }
        });
  }

  private void add(FoundKey key, JsonPath path, String name) {
    int from = parsers.size();
    for (Type type :
        key.guess == null || key.firstObject != null ? List.of(Type.TEXT) : key.guess.readings()) {
      Field field =
          new Field(
              name.isEmpty() ? path.toString() : name,
              type,
              key.isJson() ? Field.Hints.JSON : Field.Hints.NONE);
      parsers.add(
          new JsonFieldParser(
              field, JsonField.of(JsonType.of(field), null), List.of(path), values));
    }
    reads.add(new Read(key, parsers.get(from).field().name(), from, parsers.size()));
  }

  void give(JsonSplit split, ProfileFeed feed) {
    JsonDecoder decoder = new JsonFields(parsers).decoder(name -> true);
    IntToLongFunction lines = split.lines();
    int most = ProfileFeed.rowsAtOnce(reads.size());
    for (int next = 0; next < split.rows(); next += most) {
      int first = next;
      JsonDecoder.Decoded decoded =
          decoder.decode(split, first, Math.min(most, split.rows() - first));
      if (decoded.cutShort() != null) {
        throw decoded.cutShort();
      }
      List<ColumnCandidate> columns = new ArrayList<>();
      for (Read read : reads) {
        List<Column> readings = decoded.rows().columns().subList(read.from(), read.to());
        columns.add(
            new ColumnCandidate(read.key(), read.name(), readings, !read.key().isFlattened()));
      }
      feed.add(
          new ProfileFeed.Rows(
              split.file(),
              decoded.rows().size(),
              row -> lines.applyAsLong(first + row),
              decoded.faults(),
              row -> split.text(first + row)),
          columns);
    }
  }
}
