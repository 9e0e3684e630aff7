package dev.millrace.transforms.http;

import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Column;
import dev.millrace.api.run.BatchFunction;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;
import dev.millrace.api.run.RunScope;
import dev.millrace.api.run.Splits;
import dev.millrace.libraries.web.Reply;
import dev.millrace.libraries.web.Request;
import dev.millrace.libraries.web.RequestFailure;
import dev.millrace.libraries.web.WebClient;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One copy's work: it sends the requests for its rows, one at a time. */
final class Requester implements BatchFunction, Splits.Reader<Batch>, AutoCloseable {
  private final HttpTransform.Settings settings;
  private final RowRequests requests;
  private final ReplyReader replies;
  private final WebClient client;
  private final RunScope run;
  private final Context context;

  Requester(
      HttpTransform.Settings settings,
      RowRequests requests,
      ReplyReader replies,
      WebClient client,
      RunScope run,
      Context context) {
    this.settings = settings;
    this.requests = requests;
    this.replies = replies;
    this.client = client;
    this.run = run;
    this.context = context;
  }

  @Override
  public void process(Batch batch) throws IOException {
    for (int row = 0; row < batch.size(); row++) {
      context.checkCancelled();
      read(batch.copyRange(row, row + 1));
    }
  }

  /** Makes one request for some rows, less those that cannot be part of it. */
  @Override
  public void read(Batch rows) throws IOException {
    String[] faults = new String[rows.size()];
    List<Request> parts = new ArrayList<>();
    int[] sent = new int[rows.size()];
    for (int row = 0; row < rows.size(); row++) {
      try {
        parts.add(requests.forRow(rows, row));
        sent[parts.size() - 1] = row;
      } catch (Failure e) {
        faults[row] = e.getMessage();
      }
    }
    Batch answered = rows.copyRange(0, 0);
    // A run that is about to fail sends no batch.
    if (parts.size() == rows.size() || (!parts.isEmpty() && context.toleratesErrors())) {
      Request request = requests.combined(parts);
      ReplyReader.Result result = ask(request, parts.size());
      result
          .faults()
          .forEach((part, fault) -> faults[sent[part]] = describe(request) + ": " + fault);
      answered = rows.take(sent, parts.size());
      for (Column added : result.columns()) {
        answered = answered.with(added);
      }
    }
    deliver(rows, faults, answered, sent);
  }

  private String describe(Request request) {
    return request.method() + " " + client.describe(request.address());
  }

  private ReplyReader.Result ask(Request request, int rows) throws IOException {
    boolean hasEffect = !Request.isSafe(request.method());
    context.count("requests", 1);
    long start = System.nanoTime();
    try (Reply reply = client.fetchAt(request, ReplyReader.MOST_BYTES, settings.failOn() != null)) {
      settings.check(reply);
      return replies.read(reply, rows, TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start));
    } catch (RequestFailure e) {
      hasEffect &= !e.hadNoEffect();
      return replies.failed(rows, String.valueOf(e.getMessage()));
    } finally {
      if (hasEffect) {
        run.noteIrreversible();
      }
    }
  }

  /**
   * Emits and rejects rows in their order.
   *
   * @param answered the rows that were sent, with their added fields
   * @param sent the index of each of those among all the rows
   */
  private void deliver(Batch rows, @Nullable String[] faults, Batch answered, int[] sent) {
    int emitted = 0;
    for (int row = 0, next = 0; row < rows.size(); row++) {
      boolean wasSent = next < answered.size() && sent[next] == row;
      String fault = faults[row];
      if (fault != null) {
        emit(answered, emitted, next);
        context.reject(rows, row, fault);
        emitted = wasSent ? next + 1 : next;
      }
      next += wasSent ? 1 : 0;
    }
    emit(answered, emitted, answered.size());
  }

  private void emit(Batch answered, int from, int to) {
    if (from < to) {
      context.emit(answered.copyRange(from, to));
    }
  }

  @Override
  public void close() {
    replies.close();
  }
}
