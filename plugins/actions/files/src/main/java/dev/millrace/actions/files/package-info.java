/**
 * The action that copies, moves and deletes files, and makes folders. It checks all of its work
 * before it does any.
 */
@NullMarked
package dev.millrace.actions.files;

import org.jspecify.annotations.NullMarked;
