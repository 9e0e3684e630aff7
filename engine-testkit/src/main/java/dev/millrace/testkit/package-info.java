/**
 * Tests for transforms, on the real engine. A {@link dev.millrace.testkit.Trial} runs a few lines
 * of a pipeline on given {@link dev.millrace.testkit.Rows}.
 */
@NullMarked
package dev.millrace.testkit;

import org.jspecify.annotations.NullMarked;
