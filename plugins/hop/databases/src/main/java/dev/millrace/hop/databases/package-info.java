/** Hop's connections, and the transforms and actions that use them. */
@NullMarked
package dev.millrace.hop.databases;

import org.jspecify.annotations.NullMarked;
