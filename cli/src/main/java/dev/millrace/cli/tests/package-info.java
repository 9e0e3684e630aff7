/** Users' own tests of their pipelines: the file that states them, and their results. */
@NullMarked
package dev.millrace.cli.tests;

import org.jspecify.annotations.NullMarked;
