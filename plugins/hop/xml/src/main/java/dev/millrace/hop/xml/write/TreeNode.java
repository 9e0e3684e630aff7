package dev.millrace.hop.xml.write;

import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import org.jspecify.annotations.Nullable;

/** One node of the tree that each row fills. The nodes are listed in the order of the document. */
public record TreeNode(
    @Doc("How many elements are around it.") int depth,
    @Default("element") @Doc("What it is. A fragment is a field that holds XML.") Kind kind,
    @Default("") @Doc("That of an element or an attribute.") String name,
    @Default("") @Doc("The default namespace that an element declares.") String namespace,
    @Doc("The text field with its value. A null attribute is left out.") @Nullable String field,
    @Doc("Its value where it has no field, or that is null.") @Nullable String text,
    @Default("false") @Doc("Leave the element out if it has no value.") boolean optional,
    @Default("false") @Doc("Whether it is the element of each row.") boolean loop,
    @Doc("A text field on whose every change an element around the loop starts anew.")
        @Nullable String groupBy,
    @Default("false") @Doc("Leave out the tags of a fragment's first element.") boolean unwrap) {

  /** What a node is. */
  public enum Kind {
    ELEMENT,
    ATTRIBUTE,
    TEXT,
    FRAGMENT
  }
}
