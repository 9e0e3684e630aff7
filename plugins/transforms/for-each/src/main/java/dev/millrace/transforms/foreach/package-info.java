/** The transform that runs a pipeline for each row or group, inside the run that it belongs to. */
@NullMarked
package dev.millrace.transforms.foreach;

import org.jspecify.annotations.NullMarked;
