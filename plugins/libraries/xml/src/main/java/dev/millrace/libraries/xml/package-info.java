/** Parses XML by one set of rules for every transform. {@link XmlFile} is the way in. */
@NullMarked
package dev.millrace.libraries.xml;

import org.jspecify.annotations.NullMarked;
