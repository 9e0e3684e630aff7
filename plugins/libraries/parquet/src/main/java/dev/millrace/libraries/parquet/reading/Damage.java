package dev.millrace.libraries.parquet.reading;

import dev.millrace.api.run.Failure;
import org.jspecify.annotations.Nullable;

/** Says that a file breaks the format. */
final class Damage extends Failure {
  Damage(String file, String what) {
    this(file, what, null);
  }

  Damage(String file, String what, @Nullable Throwable cause) {
    super("%s is damaged: %s; copy or write the file again".formatted(file, what), cause);
  }
}
