package dev.millrace.engine.flow;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a run's workers and knows what each waits for. Its monitor is the one lock for all queues;
 * it is taken a few times for each batch, and never while rows are touched.
 */
public final class Scheduler {
  private final List<Worker> workers = new ArrayList<>();
  private final List<Worker> awaitingStandstill = new ArrayList<>();
  private int started;
  private int running;
  private volatile boolean cancelled;

  /**
   * Returns a new worker, for {@link #start}.
   *
   * @param dismissed once true, the worker's waits throw; whoever makes it so wakes the worker
   * @param body handles its own failures
   */
  public synchronized Worker worker(
      String name, ClassLoader loader, BooleanSupplier dismissed, Runnable body) {
    Worker worker = new Worker(this, name, loader, dismissed, body);
    workers.add(worker);
    return worker;
  }

  /** Starts the workers that have not been started. Only the thread that makes them calls it. */
  public void start() {
    for (; started < workers.size() && !cancelled; started++) {
      synchronized (this) {
        workers.get(started).start();
        running++;
      }
    }
  }

  /** Makes every wait throw from now on. Whoever awaits the end then interrupts the workers. */
  public synchronized void cancel() {
    cancelled = true;
    notifyAll();
  }

  public void interruptAll() {
    workers.forEach(Thread::interrupt);
  }

  public boolean isCancelled() {
    return cancelled;
  }

  public void checkCancelled() {
    if (cancelled) {
      throw new CancellationException("the run was cancelled");
    }
  }

  /** Waits for a while, and returns whether every worker has finished or the run is cancelled. */
  public synchronized boolean awaitEnd(Duration limit) throws InterruptedException {
    long deadline = System.nanoTime() + limit.toNanos();
    while (running > 0 && !cancelled && deadline - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
    }
    return running == 0 || cancelled;
  }

  /** Returns the workers that are left if none of them can ever go on, and otherwise none. */
  public synchronized List<Worker> stranded() {
    return workers.stream().allMatch(worker -> worker.finished || worker.isHeld())
        ? workers.stream().filter(Worker::isHeld).toList()
        : List.of();
  }

  /** Waits for a while until every worker has finished, and returns those that have not. */
  public List<Worker> awaitExit(Duration patience) throws InterruptedException {
    long deadline = System.nanoTime() + patience.toNanos();
    for (Worker worker : workers) {
      TimeUnit.NANOSECONDS.timedJoin(worker, deadline - System.nanoTime());
    }
    return workers.stream().filter(Thread::isAlive).toList();
  }

  synchronized void finished(Worker worker) {
    worker.finished = true;
    // Those who waited for it, among others, may now be left in a deadlock.
    for (int i = 0; i < workers.size() && !cancelled; i++) {
      Wait wait = workers.get(i).wait;
      if (wait != null && wait.spill() != null) {
        breakDeadlock(workers.get(i));
      }
    }
    if (--running == 0) {
      notifyAll();
    }
  }

  /** Wakes a worker whose wait may be over. */
  public synchronized void wake(@Nullable Worker worker) {
    Worker.wake(worker);
  }

  /** Waits until some workers can do no more. */
  public void awaitStandstill(Supplier<List<Worker>> others) {
    AtomicBoolean still = new AtomicBoolean();
    synchronized (this) {
      awaitingStandstill.add(Worker.current());
    }
    try {
      await(new Wait(Wait.Side.INPUT, still::get, others, () -> still.set(true)));
    } finally {
      synchronized (this) {
        awaitingStandstill.remove(Worker.current());
      }
    }
  }

  /** Returns when the wait is over. The caller, a worker, must not hold the lock. */
  void await(Wait wait) {
    Worker worker = Worker.current();
    while (true) {
      synchronized (this) {
        if (cancelled || worker.isDismissed()) {
          worker.endWait();
          checkCancelled();
          throw new CancellationException("nothing reads these rows any more");
        } else if (wait.isOver().getAsBoolean()) {
          worker.endWait();
          return;
        }
        worker.beginWait(wait);
        breakDeadlock(worker);
        awaitingStandstill.forEach(Scheduler::breakDeadlock);
      }
      LockSupport.park(this);
      // Cancellation is seen in the flag; an interrupt left set would turn parking into spinning.
      if (Thread.interrupted() && cancelled) {
        worker.interrupt();
      }
    }
  }

  /**
   * A worker is in a deadlock if everyone that it can reach through waits is waiting too. Such a
   * ring always has a full queue somewhere.
   */
  private static void breakDeadlock(Worker start) {
    if (!start.isHeld()) {
      return;
    }
    List<Worker> stuck = new ArrayList<>(List.of(start));
    Set<Worker> seen = new HashSet<>(stuck);
    for (int i = 0; i < stuck.size(); i++) {
      for (Worker awaited : requireNonNull(stuck.get(i).wait).awaited().get()) {
        if (!awaited.finished && !awaited.isHeld()) {
          return;
        }
        if (!awaited.finished && seen.add(awaited)) {
          stuck.add(awaited);
        }
      }
    }
    // A full queue goes before a standstill, and best is one whose reader is not itself behind,
    // or the same rows would spill twice.
    stuck.stream()
        .filter(worker -> requireNonNull(worker.wait).spill() != null)
        .min(
            Comparator.comparing((Worker worker) -> !worker.isBlocked())
                .thenComparing(Scheduler::waitsOnBlockedReader))
        .ifPresent(
            writer -> {
              requireNonNull(requireNonNull(writer.wait).spill()).run();
              Worker.wake(writer);
            });
  }

  private static boolean waitsOnBlockedReader(Worker writer) {
    return requireNonNull(writer.wait).awaited().get().stream().anyMatch(Worker::isBlocked);
  }
}
