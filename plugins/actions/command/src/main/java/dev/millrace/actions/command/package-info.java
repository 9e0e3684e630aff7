/** The action that runs another program, shows what it prints, and stops it when told to. */
@NullMarked
package dev.millrace.actions.command;

import org.jspecify.annotations.NullMarked;
