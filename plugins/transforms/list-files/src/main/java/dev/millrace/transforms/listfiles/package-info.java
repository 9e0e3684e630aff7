/** Lists the files of a folder or a glob as rows. */
@NullMarked
package dev.millrace.transforms.listfiles;

import org.jspecify.annotations.NullMarked;
