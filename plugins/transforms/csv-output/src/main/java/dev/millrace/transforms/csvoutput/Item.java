package dev.millrace.transforms.csvoutput;

import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Shorthand;
import org.jspecify.annotations.Nullable;

/** The setting that asks for one column. */
public record Item(
    @Shorthand @Doc("The field to write.") String field,
    @Doc("Its name in the header.") @Nullable String as,
    @Doc(
            "How to write a time, such as `dd/MM/yyyy`, or a number, such as `#,##0.00`. A number"
                + " is rounded to fit, with halves to even.")
        @Nullable String format,
    @Doc("The `quoting` of this column alone.") @Nullable Quoting quoting) {}
