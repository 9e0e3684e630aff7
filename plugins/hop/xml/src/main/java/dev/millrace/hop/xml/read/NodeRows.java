package dev.millrace.hop.xml.read;

import dev.millrace.api.Output;
import dev.millrace.api.Refusal;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.value.Masks;
import dev.millrace.hop.xml.read.HopXmlInput.PathField;
import dev.millrace.hop.xml.read.HopXmlInput.Settings;
import dev.millrace.libraries.xml.XmlFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.dom4j.Element;
import org.dom4j.Node;
import org.jspecify.annotations.Nullable;

/** Makes the rows of one document after another, and holds no more of each than its paths need. */
final class NodeRows {
  private final Settings settings;
  private final Context context;
  private final BatchedRows main;
  private final BatchedRows rejected;
  private final List<String> names;
  private final List<PathField> fields;
  private final List<NodePath> paths;
  private final NodePath loop;
  private final @Nullable PlainPath plainLoop;
  private List<@Nullable Object> values = new ArrayList<>();
  private List<@Nullable Object> before = List.of();
  private long count;

  NodeRows(Settings settings, Context context, Output main, Output rejected) {
    this.settings = settings;
    this.context = context;
    this.main = new BatchedRows(context, main);
    this.rejected = new BatchedRows(context, rejected);
    names = List.copyOf(settings.fields().keySet());
    fields = List.copyOf(settings.fields().values());
    paths =
        fields.stream()
            .map(field -> new NodePath(field.path(), settings.namespaceAware(), this::token))
            .toList();
    loop = new NodePath(absolute(settings.rows()), settings.namespaceAware(), this::token);
    plainLoop = PlainPath.of(absolute(settings.rows()), settings.namespaceAware());
  }

  /** Refuses paths that could never be followed. */
  static void check(Settings settings) {
    if (settings.rows().isEmpty()) {
      throw new Refusal("the loop XPath is empty");
    }
    Stream.concat(
            Stream.of(absolute(settings.rows())),
            settings.fields().values().stream().map(PathField::path))
        .forEach(path -> new NodePath(path, false, name -> ""));
  }

  private static String absolute(String path) {
    return path.startsWith("/") ? path : "/" + path;
  }

  private String token(String name) {
    for (int i = 0; i < values.size(); i++) {
      if (name.equals("field" + (i + 1))) {
        return String.valueOf(values.get(i));
      }
    }
    throw new Failure("the XPath variable $" + name + " is not known");
  }

  boolean isFull() {
    return settings.limit() > 0 && count >= settings.limit();
  }

  void flush() {
    main.flush();
    rejected.flush();
  }

  /** Gives the rows for one input row. */
  void read(XmlSource.Documents documents, List<@Nullable Object> row) throws IOException {
    try (XmlFile file = documents.open(row)) {
      if (file == null) {
        return;
      }
      DocumentTree tree = new DocumentTree(file, settings.comments());
      if (!settings.prune().isBlank()) {
        prune(tree, row);
      } else if (plainLoop != null
          && plainLoop.anchored()
          && !settings.reject()
          && paths.stream().allMatch(NodePath::staysInside)) {
        // With `reject`, a document that turns out to be malformed must have given no rows.
        stream(tree, plainLoop, row);
      } else {
        search(tree, row);
      }
    } catch (Failure failure) {
      values = new ArrayList<>(Collections.nCopies(fields.size(), null));
      reject(
          row,
          failure,
          settings.source().namesFile() && settings.source().variables() == null
              ? null
              : settings.source().field(),
          "GetXMLData002");
    }
  }

  private void prune(DocumentTree tree, List<@Nullable Object> row) throws IOException {
    PlainPath pruned = PlainPath.ofNames(absolute(settings.prune()));
    boolean isLoop = absolute(settings.prune()).equals(absolute(settings.rows()));
    for (Element ended; !isFull() && (ended = next(tree)) != null; ) {
      if (pruned.finds(ended)) {
        give(isLoop ? List.of(ended) : loop.nodes(tree.document(), tree), tree, row);
        tree.cut(ended);
      }
    }
  }

  private void stream(DocumentTree tree, PlainPath rows, List<@Nullable Object> row)
      throws IOException {
    for (Element ended; !isFull() && (ended = next(tree)) != null; ) {
      if (rows.finds(ended)) {
        give(List.of(ended), tree, row);
      }
      if (tree.depth() < rows.steps().size()) {
        tree.cut(ended);
      }
    }
  }

  private void search(DocumentTree tree, List<@Nullable Object> row) throws IOException {
    List<Node> found = new ArrayList<>();
    Consumer<Element> collect =
        started -> {
          if (plainLoop != null && plainLoop.finds(started)) {
            found.add(started);
          }
        };
    tree.readAll(collect);
    give(plainLoop == null ? loop.nodes(tree.document(), tree) : found, tree, row);
  }

  private @Nullable Element next(DocumentTree tree) throws IOException {
    context.checkCancelled();
    return tree.next(started -> {});
  }

  private void give(List<Node> nodes, DocumentTree tree, List<@Nullable Object> row) {
    for (int i = 0; i < nodes.size() && !isFull(); i++) {
      values = new ArrayList<>(Collections.nCopies(fields.size(), null));
      try {
        for (int field = 0; field < fields.size(); field++) {
          values.set(field, value(field, nodes.get(i), tree));
        }
      } catch (Failure failure) {
        reject(
            row,
            new Failure(tree.name() + ": " + failure.getMessage(), failure),
            null,
            "GetXMLData001");
        continue;
      }
      before = values;
      count++;
      main.add(row, values);
    }
  }

  private @Nullable Object value(int index, Node node, DocumentTree tree) {
    PathField field = fields.get(index);
    NodePath path = paths.get(index);
    String text =
        field
            .trim()
            .apply(
                field.markup()
                    ? path.nodes(node, tree).stream().findFirst().map(Node::asXML).orElse("")
                    : path.value(node, tree));
    if (text.isEmpty() && field.repeat() && !before.isEmpty()) {
      return before.get(index);
    }
    try {
      return Masks.of(field.format(), field.symbols()).parse(text, field.type());
    } catch (Failure e) {
      throw new Failure(
          "field %s: %s is %s"
              .formatted(Failure.quote(names.get(index)), Failure.quote(text), e.getMessage()),
          e);
    }
  }

  private void reject(
      List<@Nullable Object> row, Failure failure, @Nullable String field, String code) {
    if (!settings.reject()) {
      throw failure;
    }
    List<@Nullable Object> rest = new ArrayList<>(values);
    rest.add(failure.getMessage());
    rest.add(field);
    rest.add(code);
    rejected.add(row, rest);
  }
}
