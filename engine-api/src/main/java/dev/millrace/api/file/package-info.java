/**
 * The files that the engine opens for a transform, and the hidden names under which they are made.
 * Going through them gives paths their meaning, and keeps a failed run from leaving anything
 * behind.
 */
@NullMarked
package dev.millrace.api.file;

import org.jspecify.annotations.NullMarked;
