/**
 * Reads the cells of .xlsx, .xls and .ods files, row by row. It knows nothing of headers or fields.
 */
@NullMarked
package dev.millrace.libraries.workbooks;

import org.jspecify.annotations.NullMarked;
