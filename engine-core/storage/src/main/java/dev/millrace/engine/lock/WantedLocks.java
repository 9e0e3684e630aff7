package dev.millrace.engine.lock;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Locks;
import dev.millrace.api.file.Location;
import dev.millrace.api.file.OutputFile;
import dev.millrace.api.file.OutputFolder;
import dev.millrace.api.run.ContextLoader;
import dev.millrace.api.run.Lock;
import dev.millrace.engine.file.Destination;
import dev.millrace.engine.file.Folder;
import dev.millrace.engine.file.OwnOutputs;
import dev.millrace.engine.file.PackedOutput;
import dev.millrace.engine.file.Packing;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The locks that one pipeline has declared. */
public final class WantedLocks implements Locks {
  /** Sorts before any other name, since the rest of the plan depends on the state. */
  private static final String STATE = "!";

  private static final String FILE = "file ";

  private final HeldLocks held;
  private final NavigableMap<String, Lock> wanted = new TreeMap<>();
  private final List<Location> read = new ArrayList<>();
  private final List<Destination> written = new ArrayList<>();
  private @Nullable RuntimeException failure;
  private boolean waited;
  private boolean holdsAllWritten;

  public WantedLocks(HeldLocks held) {
    this.held = held;
  }

  /** Returns those of a pipeline that is part of a run elsewhere, which has the locks. */
  public static WantedLocks none() {
    return new WantedLocks(new HeldLocks(Duration.ZERO, notice -> {}, null));
  }

  public HeldLocks held() {
    return held;
  }

  @Override
  public void hold(Lock lock) {
    wanted.putIfAbsent(
        lock.name(), new InPlugin(lock, Thread.currentThread().getContextClassLoader()));
  }

  @Override
  public void hold(OutputFile file) {
    if (file instanceof PackedOutput packed) {
      hold(packed.file());
    } else if (file instanceof Destination.Staged staged && staged.localFile().isPresent()) {
      hold(staged.localFile().get(), file.name());
    } else if (file instanceof Destination.Staged) {
      holdOnThisMachine(file.name(), file.name());
    }
  }

  @Override
  public void hold(OutputFolder declared) {
    Folder folder = ((Packing.PackedFolder) declared).folder();
    if (folder.localFolder().isEmpty()) {
      holdOnThisMachine(folder.name(), "in " + folder.name());
    }
    // A root stands for any place, so only the check at the commit protects its files.
    folder
        .localFolder()
        .filter(path -> path.getParent() != null)
        .ifPresent(path -> hold(new LockFile(path, "", FILE, "in " + folder.name())));
  }

  @Override
  public void hold(Path file, String subject) {
    hold(lockOf(file, FILE, subject));
  }

  @Override
  public void holdOnThisMachine(String name, String subject) {
    hold(
        new LockFile(
            Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath(), name, FILE, subject));
  }

  /** Declares the file in which the pipeline keeps values. */
  public void holdState(Destination file) {
    file.localFile().ifPresent(path -> hold(lockOf(path, STATE, file.name())));
  }

  /** Notes an input that is named. If the pipeline writes it too, it is held. */
  public void noteRead(Location location) {
    if (!location.isStandardStream()) {
      read.add(location);
    }
  }

  public void noteWritten(Destination file) {
    written.add(file);
  }

  /** Has it hold the files that it only replaces, too. */
  public void holdAllWritten() {
    holdsAllWritten = true;
  }

  private boolean needsLock(Destination file) {
    return holdsAllWritten
        || read.stream()
            .anyMatch(
                input ->
                    input.isAddress()
                        ? input.name().equals(file.name())
                        : file.localFile().equals(Optional.of(OwnOutputs.real(input.path()))));
  }

  private static Lock lockOf(Path file, String rank, String subject) {
    return new LockFile(
        requireNonNull(file.getParent()), String.valueOf(file.getFileName()), rank, subject);
  }

  @Override
  public void awaitFree(Path file, String subject) {
    held.awaitFree(lockOf(file, FILE, subject));
  }

  @Override
  public Duration limit() {
    return held.limit();
  }

  /** Takes them all, waiting for other runs. */
  public void acquire(BooleanSupplier cancelled) {
    written.stream().filter(this::needsLock).forEach(this::hold);
    acquire(wanted, cancelled);
  }

  /** Like {@link #acquire}, for the state file alone. */
  public void acquireState() {
    acquire(wanted.headMap(STATE + Character.MAX_VALUE), () -> false);
  }

  private void acquire(Map<String, Lock> locks, BooleanSupplier cancelled) {
    if (failure != null) {
      throw failure;
    }
    for (Lock lock : locks.values()) {
      waited |= held.acquire(lock, cancelled);
    }
  }

  public boolean hasWaited() {
    return waited;
  }

  /** Has the run fail with a cause that was met on the way to its turn. */
  public void fail(RuntimeException cause) {
    failure = cause;
  }

  private record InPlugin(Lock lock, ClassLoader loader) implements Lock {
    @Override
    public String name() {
      return lock.name();
    }

    @Override
    public String subject() {
      return lock.subject();
    }

    @Override
    public boolean tryAcquire() throws Exception {
      try (ContextLoader unused = new ContextLoader(loader)) {
        return lock.tryAcquire();
      }
    }

    @Override
    public void release() throws Exception {
      try (ContextLoader unused = new ContextLoader(loader)) {
        lock.release();
      }
    }
  }
}
