package dev.millrace.libraries.parquet.reading;

import dev.millrace.api.run.Failure;
import dev.millrace.libraries.formats.Headings;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;

/** Makes a tree of a footer's schema, which lists each group before its members. */
final class SchemaReader {
  private static final int DEEPEST = 100;

  private final String file;
  private final Iterator<SchemaElement> elements;
  private int leaves;

  SchemaReader(String file, List<SchemaElement> elements) {
    this.file = file;
    this.elements = elements.iterator();
  }

  SchemaNode root() {
    SchemaElement root = next();
    if (root.getNum_children() <= 0) {
      throw new Failure(file + " has no columns, so there is nothing to read");
    }
    return new SchemaNode(root, "", 0, 0, 0, children(root, "", 0, 0, 0));
  }

  private List<SchemaNode> children(
      SchemaElement group, String prefix, int definition, int repetition, int depth) {
    if (depth > DEEPEST) {
      throw new Failure(
          "%s nests its columns beyond the limit of %s levels".formatted(file, DEEPEST));
    }
    List<SchemaNode> children = new ArrayList<>();
    while (children.size() < group.getNum_children()) {
      SchemaElement element = next();
      if (element.isSetLogicalType() && !element.getLogicalType().isSet()) {
        // A type that is newer than this reader leaves the older annotation, or the stored type.
        element.unsetLogicalType();
      }
      String name = element.getName();
      String path = prefix + (name.isEmpty() ? Headings.unnamed(children.size()) : name);
      int defined =
          definition + (element.getRepetition_type() == FieldRepetitionType.REQUIRED ? 0 : 1);
      int repeated =
          repetition + (element.getRepetition_type() == FieldRepetitionType.REPEATED ? 1 : 0);
      int index = leaves;
      List<SchemaNode> members = children(element, path + ".", defined, repeated, depth + 1);
      if (!element.isSetRepetition_type() || (members.isEmpty() && !element.isSetType())) {
        throw new Damage(file, "its schema does not describe column \"%s\"".formatted(path));
      }
      leaves += members.isEmpty() ? 1 : 0;
      children.add(new SchemaNode(element, path, defined, repeated, index, members));
    }
    return children;
  }

  private SchemaElement next() {
    if (!elements.hasNext()) {
      throw new Damage(file, "its schema claims more columns than it lists");
    }
    return elements.next();
  }
}
