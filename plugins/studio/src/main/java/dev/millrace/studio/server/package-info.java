/** The studio's HTTP server: who may ask, what can be asked, and which files can be reached. */
@NullMarked
package dev.millrace.studio.server;

import org.jspecify.annotations.NullMarked;
