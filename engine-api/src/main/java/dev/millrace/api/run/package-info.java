/**
 * What a plan's code implements and is lent while the pipeline runs. The engine owns the threads
 * and queues; {@link dev.millrace.api.run.Context} is the way to both.
 */
@NullMarked
package dev.millrace.api.run;

import org.jspecify.annotations.NullMarked;
