/** The engine as a plugin's command sees it: plans, rows and runs, each as JSON. */
@NullMarked
package dev.millrace.cli.installation;

import org.jspecify.annotations.NullMarked;
