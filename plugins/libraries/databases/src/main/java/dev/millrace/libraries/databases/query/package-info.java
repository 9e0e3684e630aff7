/**
 * SQL as users write it, made into statements with bound values, and result sets made into fields
 * and batches.
 */
@NullMarked
package dev.millrace.libraries.databases.query;

import org.jspecify.annotations.NullMarked;
