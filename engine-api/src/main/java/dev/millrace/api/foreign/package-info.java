/**
 * How a plugin lets the engine run another tool's files: it translates each to what a Millrace file
 * would hold.
 */
@NullMarked
package dev.millrace.api.foreign;

import org.jspecify.annotations.NullMarked;
