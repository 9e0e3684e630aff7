package dev.millrace.engine.plan;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.run.Context;
import dev.millrace.engine.definition.StateFile;
import dev.millrace.engine.file.Destination;
import dev.millrace.engine.file.FileTransaction;
import dev.millrace.engine.file.OpenFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The values that one run puts in its pipeline's state file. */
final class KeptValues implements FileTransaction {
  private final StateFile state;
  private final Destination destination;
  private final Map<String, String> changed = new ConcurrentHashMap<>();
  private @Nullable OpenFile file;

  KeptValues(StateFile state, Destination destination) {
    this.state = state;
    this.destination = destination;
  }

  void set(String name, String value, Context context) throws Exception {
    context.shared(this, KeptValues.class, () -> this).changed.put(name, value);
  }

  @Override
  public Optional<Path> target() {
    return destination instanceof Destination.Staged staged
        ? Optional.of(staged.target())
        : Optional.empty();
  }

  @Override
  public boolean goesLast() {
    return true;
  }

  @Override
  public void prepare() throws IOException {
    OpenFile opened = destination.open(false);
    file = opened;
    opened.write(state.with(changed));
    opened.prepare();
  }

  @Override
  public void commit() throws IOException {
    requireNonNull(file).commit();
  }

  @Override
  public void abort() throws IOException {
    if (file != null) {
      file.abort();
    }
  }
}
