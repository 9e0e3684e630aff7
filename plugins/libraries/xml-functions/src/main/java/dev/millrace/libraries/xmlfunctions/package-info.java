/** XPath 1.0 on documents in memory, and the expression functions that query XML with it. */
@NullMarked
package dev.millrace.libraries.xmlfunctions;

import org.jspecify.annotations.NullMarked;
