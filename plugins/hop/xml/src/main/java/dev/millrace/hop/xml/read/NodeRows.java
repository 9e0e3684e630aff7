package dev.millrace.hop.xml.read;

import dev.millrace.api.Refusal;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.input.FileRows;
import dev.millrace.hop.value.Masks;
import dev.millrace.hop.xml.read.HopXmlInput.PathField;
import dev.millrace.hop.xml.read.HopXmlInput.Settings;
import dev.millrace.libraries.xml.XmlFile;
import dev.millrace.libraries.xmlfunctions.DocumentTree;
import dev.millrace.libraries.xmlfunctions.NodePath;
import dev.millrace.libraries.xmlfunctions.PlainPath;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.dom4j.Element;
import org.dom4j.Node;
import org.jspecify.annotations.Nullable;

/** Makes the rows of one document after another, and holds no more of each than its paths need. */
final class NodeRows {
  private final Settings settings;
  private final Context context;
  private final FileRows out;
  private final List<String> names;
  private final List<PathField> fields;
  private final List<NodePath> paths;
  private final NodePath loop;
  private List<@Nullable Object> values = new ArrayList<>();
  private List<@Nullable Object> before = List.of();

  NodeRows(Settings settings, FileRows out, Context context) {
    this.settings = settings;
    this.context = context;
    this.out = out;
    names = List.copyOf(settings.fields().keySet());
    fields = List.copyOf(settings.fields().values());
    paths =
        fields.stream()
            .map(field -> new NodePath(field.path(), settings.namespaceAware(), this::token))
            .toList();
    loop = new NodePath(absolute(settings.rows()), settings.namespaceAware(), this::token);
  }

  /** Refuses paths that could never be followed. */
  static void check(Settings settings) {
    if (settings.rows().isEmpty()) {
      throw new Refusal("the loop XPath is empty");
    }
    try {
      Stream.concat(
              Stream.of(absolute(settings.rows())),
              settings.fields().values().stream().map(PathField::path))
          .forEach(path -> new NodePath(path, false, name -> ""));
    } catch (Failure malformed) {
      throw new Refusal(String.valueOf(malformed.getMessage()));
    }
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

  /** Gives the rows of one document. */
  void read(XmlSource.Document document, List<@Nullable Object> row) throws IOException {
    try (XmlFile file = document.open()) {
      DocumentTree tree = new DocumentTree(file, settings.comments());
      // If the run goes on after a malformed document, that must have given no rows.
      boolean mayStream = !settings.problems() && paths.stream().allMatch(NodePath::staysInside);
      if (!settings.prune().isBlank()) {
        prune(tree, row);
      } else if (mayStream && loop.fromRoot().isPresent()) {
        stream(tree, loop.fromRoot().get(), row);
      } else {
        give(loop.nodes(tree.readAll().document(), tree), tree, row);
      }
    } catch (Failure failure) {
      values = new ArrayList<>(Collections.nCopies(fields.size(), null));
      reject(row, failure, settings.source().field(), "GetXMLData002");
    }
  }

  private void prune(DocumentTree tree, List<@Nullable Object> row) throws IOException {
    PlainPath pruned = PlainPath.ofNames(absolute(settings.prune()));
    boolean isLoop = absolute(settings.prune()).equals(absolute(settings.rows()));
    for (Element ended; !out.isFull() && (ended = next(tree)) != null; ) {
      if (pruned.finds(ended)) {
        give(isLoop ? List.of(ended) : loop.nodes(tree.document(), tree), tree, row);
        tree.cut(ended);
      }
    }
  }

  private void stream(DocumentTree tree, PlainPath rows, List<@Nullable Object> row)
      throws IOException {
    for (Element ended; !out.isFull() && (ended = next(tree)) != null; ) {
      if (rows.finds(ended)) {
        give(List.of(ended), tree, row);
      }
      if (tree.depth() < rows.steps().size()) {
        tree.cut(ended);
      }
    }
  }

  private @Nullable Element next(DocumentTree tree) throws IOException {
    context.checkCancelled();
    return tree.next();
  }

  private void give(List<Node> nodes, DocumentTree tree, List<@Nullable Object> row) {
    for (int i = 0; i < nodes.size() && !out.isFull(); i++) {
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
      add(row, Collections.nCopies(HopXmlInput.PROBLEM.size(), null));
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
    if (!settings.problems()) {
      throw failure;
    }
    add(row, Arrays.asList(failure.getMessage(), field, code));
  }

  private void add(List<@Nullable Object> row, List<@Nullable String> problem) {
    List<@Nullable Object> own = new ArrayList<>(values);
    if (settings.problems()) {
      own.addAll(problem);
    }
    out.add(row, own);
  }
}
