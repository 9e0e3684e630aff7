package dev.millrace.libraries.web;

import dev.millrace.api.file.FileProblem;
import dev.millrace.api.settings.Secret;
import dev.millrace.libraries.web.RequestFailure.Prospect;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Sends requests with their credentials, at their connection's pace, through redirects and retries.
 * Many threads may use it at once, and an interrupt ends any of its waits.
 *
 * <p>Its methods return a reply of any status, which the caller closes. They throw {@link
 * RequestFailure} if this request has failed, {@link FileProblem} if no request can succeed, and
 * {@link InterruptedIOException} after an interrupt.
 */
public final class WebClient implements Closeable {
  private static final int STREAMED = -1;
  private static final int MOST_REDIRECTS = 10;
  private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
  private static final Set<Integer> PASSING = Set.of(408, 500, 502, 503, 504);
  private static final int UNAUTHORIZED = 401;
  static final int TOO_MANY = 429;

  private final Endpoint endpoint;
  private final Service service;
  private final Transport transport;

  WebClient(Endpoint endpoint) {
    this.endpoint = endpoint;
    service = endpoint.service;
    transport = new Transport(endpoint);
  }

  /** Returns the reply once its headers have come. A body that then breaks off is not retried. */
  public Reply send(Request request) throws IOException {
    return new Call(endpoint.address, STREAMED, false, false).follow(request);
  }

  /** Like {@link #send}, except that a success is {@link Reply#buffered}, within the retries. */
  public Reply fetch(Request request, int mostBytes) throws IOException {
    return new Call(endpoint.address, mostBytes, false, false).follow(request);
  }

  /**
   * Like {@link #fetch}, for a request whose headers are meant for its own address.
   *
   * @param asBrowser whether a POST follows a 301 or a 302 with a GET, in place of failing
   */
  public Reply fetchAt(Request request, int mostBytes, boolean asBrowser) throws IOException {
    return new Call(request.address(), mostBytes, false, asBrowser).follow(request);
  }

  /** Returns an address without what may be secret in it, for a message. */
  public String describe(Address address) {
    String path = Request.TOKEN.matcher(address.path()).replaceAll(Secret.MASK);
    List<String> known = new ArrayList<>(endpoint.keys);
    known.addAll(service.credentials.secrets());
    return address.origin() + Redaction.maskOf(known).apply(path);
  }

  private Reply fetchToken(Request request, int mostBytes) throws IOException {
    return new Call(request.address(), mostBytes, true, false).follow(request);
  }

  @Override
  public void close() {
    transport.close();
  }

  /** One request, with all that it leads to. */
  private final class Call {
    private final Address home;
    private final int mostBytes;
    private final boolean isForToken;
    private final boolean asBrowser;
    private final Credentials credentials;
    private final Cookies cookies = new Cookies();
    private int retries;

    Call(Address home, int mostBytes, boolean isForToken, boolean asBrowser) {
      this.home = home;
      this.mostBytes = mostBytes;
      this.isForToken = isForToken;
      this.asBrowser = asBrowser;
      credentials = endpoint.isAnywhere() ? service.credentials.at(home) : service.credentials;
    }

    Reply follow(Request first) throws IOException {
      Request request = first;
      for (int redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
        Reply reply =
            retrying(home.trusts(request.address()) ? request : withoutOwnHeaders(request));
        if (!REDIRECTS.contains(reply.status()) || reply.header("Location").isEmpty()) {
          return reply;
        }
        try (reply) {
          cookies.takeFrom(reply);
          request = redirected(request, reply);
        }
      }
      throw new RequestFailure("it redirects more than " + MOST_REDIRECTS + " times");
    }

    private Request withoutOwnHeaders(Request request) {
      Map<String, String> kept = Headers.copyOf(request.headers());
      kept.keySet().removeIf(name -> !name.matches("(?i)range|accept-encoding"));
      return new Request(request.method(), request.address(), kept, request.content());
    }

    private Request redirected(Request request, Reply reply) throws RequestFailure {
      Address target = reply.resolve(reply.location(), "redirects to");
      if ((reply.status() == 303 && !request.method().equals("HEAD"))
          || (asBrowser && reply.status() < 303 && request.method().equals("POST"))) {
        return new Request("GET", target, request.headers(), null);
      } else if (Request.isSafe(request.method())) {
        return request.to(target);
      } else if (reply.status() < 303) {
        // A browser would go on with a GET, whose success says nothing of the request.
        throw new RequestFailure(
            "the server answered %d, a redirect that does not say whether it took the %s; check the url"
                .formatted(reply.status(), request.method()));
      } else if (!request.address().trusts(target)) {
        throw new RequestFailure(
            "it redirects to %s, and a %s follows only within its own host and port"
                .formatted(target.origin(), request.method()));
      }
      return request.to(target);
    }

    private Reply retrying(Request request) throws IOException {
      boolean repeatable = isForToken || request.isIdempotent();
      if (!repeatable || endpoint.retries == 0) {
        transport.beCareful();
      }
      AccessTokens tokens = isForToken ? null : credentials.tokensFor(request);
      String refused = null;
      while (true) {
        if (!isForToken) {
          service.admission.await();
        }
        String token = tokens == null ? null : tokens.get(refused, WebClient.this::fetchToken);
        Reply reply;
        try {
          reply = exchange(request, token);
        } catch (RequestFailure e) {
          boolean mayHaveArrived = e.prospect() == Prospect.PASSING;
          if (mayHaveArrived && !repeatable) {
            throw new RequestFailure(
                e.getMessage() + "; it may have arrived, and so was not sent again");
          } else if (e.prospect() == Prospect.LASTING || retries == endpoint.retries) {
            throw e;
          }
          backOff(Duration.ZERO);
          continue;
        }
        if (reply.status() == UNAUTHORIZED && token != null && refused == null) {
          reply.close();
          refused = token;
        } else if (retries < endpoint.retries
            && (reply.status() == TOO_MANY || (repeatable && PASSING.contains(reply.status())))) {
          waitAfter(reply);
        } else {
          return reply;
        }
      }
    }

    private Reply exchange(Request request, @Nullable String token) throws IOException {
      Request sent = cookies.addTo(isForToken ? request : credentials.addTo(request, token));
      Reply reply = transport.exchange(request.address(), sent, !isForToken);
      return mostBytes == STREAMED || !reply.isSuccess() ? reply : reply.buffered(mostBytes);
    }

    private void waitAfter(Reply reply) throws IOException {
      Duration asked;
      try (reply) {
        asked = reply.retryAfter();
        if (asked.compareTo(service.settings.maxWait()) > 0) {
          throw new RequestFailure(
              "%s; it asks for a wait of %d s, which is longer than a connection's `max-wait`"
                  .formatted(reply.describe(), asked.toSeconds()),
              reply.failure().prospect());
        }
      }
      // The server means the other copies too.
      service.admission.holdFor(asked);
      backOff(asked);
    }

    /** Some of the wait is left to chance, so that copies which fail together come back apart. */
    private void backOff(Duration least) throws InterruptedIOException {
      double doubled = Math.scalb((double) service.settings.backoff().toNanos(), retries++);
      double nanos =
          Math.min(
              doubled * ThreadLocalRandom.current().nextDouble(1, 1.25),
              (double) service.settings.maxWait().toNanos());
      try {
        TimeUnit.NANOSECONDS.sleep(Math.max((long) nanos, least.toNanos()));
      } catch (InterruptedException e) {
        throw Pace.interruption();
      }
    }
  }
}
