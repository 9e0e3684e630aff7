package dev.millrace.libraries.parquet.reading;

import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;

/**
 * A part of a file's schema: a leaf, which holds values, or a group.
 *
 * @param path the names that lead to it, joined with dots
 * @param definition the definition level from which an entry says that this part is present
 * @param repetition how many repeated parts lead to it, itself included
 * @param index the place of its first leaf among the columns of a row group
 */
record SchemaNode(
    SchemaElement element,
    String path,
    int definition,
    int repetition,
    int index,
    List<SchemaNode> children) {
  String name() {
    return element.getName();
  }

  boolean isLeaf() {
    return children.isEmpty();
  }

  boolean isRepeated() {
    return element.getRepetition_type() == FieldRepetitionType.REPEATED;
  }

  /** Returns whether it has one value for each row, so that it needs no JSON. */
  boolean isFlat() {
    return isLeaf() && !isRepeated();
  }

  boolean isList() {
    return wrapsRepetition()
        && (element.getConverted_type() == ConvertedType.LIST
            || (element.isSetLogicalType() && element.getLogicalType().isSetLIST()));
  }

  boolean isMap() {
    return isMapOf(2);
  }

  /** Returns whether it is a map that has only keys. */
  boolean isSet() {
    return isMapOf(1);
  }

  private boolean isMapOf(int members) {
    boolean marked =
        element.getConverted_type() == ConvertedType.MAP
            || element.getConverted_type() == ConvertedType.MAP_KEY_VALUE
            || (element.isSetLogicalType() && element.getLogicalType().isSetMAP());
    return marked && wrapsRepetition() && children.get(0).children.size() == members;
  }

  private boolean wrapsRepetition() {
    return children.size() == 1 && children.get(0).isRepeated();
  }

  boolean isVariant() {
    return element.isSetLogicalType() && element.getLogicalType().isSetVARIANT();
  }

  /** Returns whether its members are columns in their own right. */
  boolean isStruct() {
    return !isLeaf() && !isRepeated() && !isList() && !isMap() && !isSet() && !isVariant();
  }

  /** Returns this part and all within it, in the order of the file. */
  Stream<SchemaNode> parts() {
    return Stream.concat(Stream.of(this), children.stream().flatMap(SchemaNode::parts));
  }

  List<SchemaNode> leaves() {
    return parts().filter(SchemaNode::isLeaf).toList();
  }

  /** Returns what can be read as a field: the members, and the members of structs among them. */
  Stream<SchemaNode> members() {
    return children.stream()
        .flatMap(
            child ->
                Stream.concat(
                    Stream.of(child), child.isStruct() ? child.members() : Stream.empty()));
  }
}
