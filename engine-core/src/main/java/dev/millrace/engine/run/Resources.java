package dev.millrace.engine.run;

import dev.millrace.api.run.Transaction;
import dev.millrace.engine.file.OpenFile;
import dev.millrace.engine.flow.Scheduler;
import dev.millrace.engine.flow.Step;
import dev.millrace.engine.plan.PlannedTransform;
import dev.millrace.engine.plugin.ContextLoader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** What a run keeps until its end: things to commit or abort, and things to close after that. */
final class Resources {
  private record Entry(String owner, ClassLoader loader, Object resource) {}

  private final Map<Object, FutureTask<Object>> shared = new ConcurrentHashMap<>();
  private final List<Entry> entries = new ArrayList<>();
  private final Set<Object> committed = Collections.newSetFromMap(new IdentityHashMap<>());
  private final AtomicReference<@Nullable Entry> preparing = new AtomicReference<>();
  private boolean closed;

  /** Keeps a resource. One that comes too late, from a thread that would not stop, is undone. */
  <T> T keep(T resource, PlannedTransform owner) {
    Entry entry = new Entry(owner.name(), owner.classLoader(), resource);
    synchronized (this) {
      if (!closed) {
        entries.add(entry);
        return resource;
      }
    }
    release(entry);
    throw new CancellationException("the run has ended");
  }

  Object shared(Object key, Callable<?> opener, PlannedTransform owner) throws Exception {
    FutureTask<Object> opening =
        shared.computeIfAbsent(key, absent -> new FutureTask<>(() -> keep(opener.call(), owner)));
    opening.run();
    try {
      return opening.get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof Exception cause ? cause : e;
    }
  }

  /** Prepares everything and, unless that fails or the run is cancelled, commits everything. */
  boolean commit(Verdict verdict, Scheduler scheduler) {
    // Files go last, since a rename is the commit that is least likely to fail.
    List<Entry> transactions =
        entries().stream()
            .filter(entry -> entry.resource() instanceof Transaction)
            .sorted(Comparator.comparing(entry -> entry.resource() instanceof OpenFile))
            .toList();
    for (Entry entry : transactions) {
      preparing.set(entry);
      boolean prepared =
          !scheduler.isCancelled()
              && attempt(entry, ((Transaction) entry.resource())::prepare, verdict);
      preparing.set(null);
      if (!prepared || scheduler.isCancelled()) {
        return false;
      }
    }
    for (Entry entry : transactions) {
      if (!attempt(entry, ((Transaction) entry.resource())::commit, verdict)) {
        return false;
      }
      committed.add(entry.resource());
      verdict.committed(entry.owner());
    }
    return true;
  }

  /** After the run has been cancelled, ends the wait of a transaction that is preparing. */
  void cancel() {
    Entry entry = preparing.getAndSet(null);
    if (entry != null) {
      quietlyAside(((Transaction) entry.resource())::cancel, entry.owner(), entry.loader());
    }
  }

  /** Runs a plugin's way of cancelling on a thread that is free to hang. */
  static void quietlyAside(AutoCloseable canceller, String owner, ClassLoader loader) {
    Thread thread = new Thread(() -> quietly(canceller), owner + " (cancel)");
    thread.setDaemon(true);
    thread.setContextClassLoader(loader);
    thread.start();
  }

  private static boolean attempt(Entry entry, Step step, Verdict verdict) {
    try (ContextLoader unused = new ContextLoader(entry.loader())) {
      step.run();
      return true;
    } catch (Exception | Error e) {
      verdict.fail(entry.owner(), e);
      return false;
    }
  }

  void close() {
    synchronized (this) {
      if (closed) {
        return;
      }
      closed = true;
    }
    List<Entry> newestFirst = entries();
    Collections.reverse(newestFirst);
    newestFirst.forEach(this::release);
  }

  private void release(Entry entry) {
    try (ContextLoader unused = new ContextLoader(entry.loader())) {
      if (entry.resource() instanceof Transaction transaction && !committed.contains(transaction)) {
        quietly(transaction::abort);
      }
      if (entry.resource() instanceof AutoCloseable closeable) {
        quietly(closeable);
      }
    }
  }

  private synchronized List<Entry> entries() {
    return new ArrayList<>(entries);
  }

  /** Cleans up. The run's outcome is settled by now, so a failure is only worth a warning. */
  static void quietly(AutoCloseable cleanUp) {
    try {
      cleanUp.close();
    } catch (Exception | Error e) {
      LoggerFactory.getLogger(Resources.class).warn("could not clean up: {}", e.toString());
    }
  }
}
