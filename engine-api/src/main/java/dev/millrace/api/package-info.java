/**
 * What a transform implements, and what it is given while the pipeline is planned. Start at {@link
 * dev.millrace.api.Transform}.
 */
@NullMarked
package dev.millrace.api;

import org.jspecify.annotations.NullMarked;
