/**
 * Writes rows into a workbook that may hold other things: a template, or an earlier run's sheets.
 */
@NullMarked
package dev.millrace.transforms.excelfill;

import org.jspecify.annotations.NullMarked;
