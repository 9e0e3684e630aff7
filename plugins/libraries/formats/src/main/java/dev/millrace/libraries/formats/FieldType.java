package dev.millrace.libraries.formats;

import dev.millrace.api.data.Type;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Shorthand;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** The setting that gives a field of an input its type, and says how its text is written. */
public record FieldType(
    @Shorthand @Doc("The type of the values.") Type type,
    @Doc(
            "How a `date`, `timestamp` or `instant` is written, such as `dd/MM/yyyy`, in the"
                + " letters of Java's DateTimeFormatter. Names of months are English.")
        @Nullable String format,
    @Doc("The time zone of an `instant` that is written with no offset, such as `Europe/Paris`.")
        @Nullable ZoneId zone) {}
