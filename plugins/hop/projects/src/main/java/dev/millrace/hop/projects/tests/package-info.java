/** Hop's unit tests: pipelines that run on input data sets, and are held equal to golden ones. */
@NullMarked
package dev.millrace.hop.projects.tests;

import org.jspecify.annotations.NullMarked;
