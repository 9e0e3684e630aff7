/** The transform that reuses a pipeline as a part of another. */
@NullMarked
package dev.millrace.transforms.pipeline;

import org.jspecify.annotations.NullMarked;
