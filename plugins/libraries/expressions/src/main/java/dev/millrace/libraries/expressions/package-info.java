/**
 * The expression language. {@link ExpressionCompiler} checks code against fields, an {@link
 * Evaluation} runs the result a column at a time, and other plugins add an {@link
 * ExpressionFunction}.
 */
@NullMarked
package dev.millrace.libraries.expressions;

import org.jspecify.annotations.NullMarked;
