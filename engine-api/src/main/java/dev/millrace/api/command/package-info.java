/**
 * How a plugin adds to the command line, as the studio does. Such a plugin reaches the engine
 * through the same JSON that the command line prints.
 */
@NullMarked
package dev.millrace.api.command;

import org.jspecify.annotations.NullMarked;
