package dev.millrace.libraries.parquet.reading;

import dev.millrace.api.data.Column;
import dev.millrace.api.data.Type;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.formats.Conversion;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts the lists, maps and structs of a column together from its leaves, as JSON text. */
final class NestedValues implements ColumnValues {
  private static final int MOST_CHARACTERS = 64 << 20;

  private final SchemaNode column;
  private final List<Entries> leaves;
  private final StringBuilder json = new StringBuilder();
  private @Nullable String fault;
  private long nextRow;

  NestedValues(SchemaNode column, List<Entries> leaves) {
    this.column = column;
    this.leaves = leaves;
  }

  @Override
  public Column read(Selection rows, long bytes, Conversion.Faults faults) throws IOException {
    Column.Builder texts = Column.builder(Type.TEXT, rows.size());
    long taken = 0;
    for (int row = 0; row < rows.size() && taken <= bytes; row++) {
      json.setLength(0);
      fault = null;
      seek(rows.get(row));
      // A repeated column is empty, not null, where only it is absent.
      if (first(column).definition() < column.definition() - (column.isRepeated() ? 1 : 0)) {
        skip(column);
        texts.addNull();
        continue;
      }
      member(column);
      if (fault != null) {
        faults.add(row, fault);
      }
      texts.addValue(json.toString());
      taken += json.length();
    }
    return texts.build();
  }

  /** Moves all leaves to the start of a row, which is then read. */
  private void seek(long row) throws IOException {
    for (; nextRow <= row; nextRow++) {
      for (Entries leaf : leaves) {
        if (!leaf.ready() || leaf.repetition() != 0) {
          throw new IOException("the parts of a nested value do not agree");
        } else if (nextRow < row) {
          leaf.skipRow();
        }
      }
    }
  }

  private void member(SchemaNode node) throws IOException {
    if (node.isRepeated()) {
      repeat(node, '[', () -> content(node), ']');
    } else if (first(node).definition() < node.definition()) {
      skip(node);
      json.append("null");
    } else {
      content(node);
    }
  }

  private void content(SchemaNode node) throws IOException {
    if (node.isLeaf()) {
      JsonPrinter.append(json, first(node).read((row, cause) -> fault = cause), 0);
    } else if (node.isMap()) {
      SchemaNode pair = node.children().get(0);
      repeat(pair, '{', () -> pair(pair), '}');
    } else if (node.isSet() || (node.isList() && wrapsElement(node))) {
      SchemaNode wrapper = node.children().get(0);
      repeat(wrapper, '[', () -> member(wrapper.children().get(0)), ']');
    } else if (node.isList()) {
      member(node.children().get(0));
    } else {
      struct(node);
    }
  }

  /** In the format's older lists, the repeated part is the element itself. */
  private static boolean wrapsElement(SchemaNode list) {
    SchemaNode repeated = list.children().get(0);
    return repeated.children().size() == 1
        && !repeated.children().get(0).isRepeated()
        && !repeated.name().equals("array")
        && !repeated.name().equals(list.name() + "_tuple");
  }

  private void struct(SchemaNode node) throws IOException {
    char before = '{';
    for (SchemaNode child : node.children()) {
      JsonPrinter.quote(json.append(before), child.name());
      json.append(':');
      member(child);
      before = ',';
    }
    json.append('}');
  }

  private void pair(SchemaNode pair) throws IOException {
    int start = json.length();
    member(pair.children().get(0));
    if (json.charAt(start) != '"') {
      String key = json.substring(start);
      json.setLength(start);
      JsonPrinter.quote(json, key);
    }
    json.append(':');
    member(pair.children().get(1));
  }

  @FunctionalInterface
  private interface Element {
    void append() throws IOException;
  }

  private void repeat(SchemaNode node, char open, Element element, char close) throws IOException {
    json.append(open);
    Entries first = first(node);
    if (first.definition() < node.definition()) {
      skip(node);
    } else {
      element.append();
      while (first.ready() && first.repetition() == node.repetition()) {
        if (json.length() > MOST_CHARACTERS) {
          throw new Failure(
              "a value is longer than the limit of 64 MiB as JSON; pick the other columns with `fields`");
        }
        json.append(',');
        element.append();
      }
    }
    json.append(close);
  }

  /** Passes something absent, for which each leaf within it has one entry. */
  private void skip(SchemaNode node) throws IOException {
    if (node.isLeaf()) {
      first(node).advance();
    }
    for (SchemaNode child : node.children()) {
      skip(child);
    }
  }

  private Entries first(SchemaNode node) throws IOException {
    Entries leaf = leaves.get(node.index() - column.index());
    if (!leaf.ready()) {
      throw new IOException("a nested value is cut short");
    }
    return leaf;
  }
}
