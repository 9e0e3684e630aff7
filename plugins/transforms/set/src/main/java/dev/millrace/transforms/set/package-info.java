/** The transform that turns the values of one row into parameters. */
@NullMarked
package dev.millrace.transforms.set;

import org.jspecify.annotations.NullMarked;
