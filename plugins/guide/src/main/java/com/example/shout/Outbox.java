package com.example.shout;

import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;
import dev.millrace.api.run.Transaction;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Holds messages back, and publishes them only if the whole run succeeds. */
final class Outbox implements Transaction {
  private final Consumer<List<String>> service;
  private final List<String> messages = new ArrayList<>();

  private Outbox(Consumer<List<String>> service) {
    this.service = service;
  }

  /** Returns the run's one outbox for a service, which the engine then commits or aborts. */
  static Outbox of(Consumer<List<String>> service, Context context) throws Exception {
    return context.shared(service, Outbox.class, () -> new Outbox(service));
  }

  synchronized void add(String message) {
    messages.add(message);
  }

  @Override
  public synchronized void prepare() {
    if (messages.size() > 100) {
      throw new Failure("the service takes 100 messages at most; filter the rows first");
    }
  }

  @Override
  public synchronized void commit() {
    service.accept(List.copyOf(messages));
  }

  @Override
  public synchronized void abort() {
    messages.clear();
  }
}
