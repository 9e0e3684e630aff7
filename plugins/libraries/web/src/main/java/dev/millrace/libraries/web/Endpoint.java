package dev.millrace.libraries.web;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.millrace.api.DataName;
import dev.millrace.api.Refusal;
import dev.millrace.api.Surroundings;
import dev.millrace.api.file.Location;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Argument;
import dev.millrace.api.settings.Secret;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A web service as one transform or action has planned to use it. It holds nothing open. */
public final class Endpoint {
  private static final String ANYWHERE = "http://anywhere.invalid";

  final Service service;
  final Duration timeout;
  final int retries;

  /** The settings' own headers go to this origin alone. */
  final Address address;

  /** The parts of the address that no message shows, however short. */
  final List<String> keys = new ArrayList<>();

  private final String url;
  private final boolean isNamed;
  private final Map<String, String> headers;
  private final Map<String, Argument> query;

  private Endpoint(String url, WebSettings settings, Service service, boolean isNamed) {
    this.url = url;
    this.service = service;
    this.isNamed = isNamed;
    address = addressIn(url);
    timeout = requireNonNullElse(settings.timeout(), service.settings.timeout());
    retries = requireNonNullElse(settings.retries(), service.settings.retries());
    query = settings.query();
    headers = Headers.revealed(settings.headers());
    if (settings.url() != null) {
      keys.addAll(AddressKeys.in(settings.url()));
    }
    keys.addAll(AddressKeys.in(service.settings.url(), System.getenv().values()));
    query.values().forEach(value -> keys.addAll(value.origin().secrets()));
    Address.loginIn(url)
        .ifPresent(login -> headers.putIfAbsent("Authorization", Headers.basic(login)));
  }

  /**
   * Finds the settings' connection. All in a run who use it share its rate limit and its token.
   *
   * @throws Refusal if the settings cannot work
   */
  public static Endpoint of(WebSettings settings, Surroundings surroundings) {
    return of(settings, OwnConnection.NONE, surroundings);
  }

  /** Like the other {@code of}, where the settings may have a connection of their own. */
  public static Endpoint of(WebSettings settings, OwnConnection own, Surroundings surroundings) {
    if (settings.url() == null && settings.connection() == null) {
      throw new Refusal("name the service with url, or with connection");
    } else if (own.isSet() && settings.connection() != null) {
      throw new Refusal("connection", "with a connection, the login and the proxy belong in that");
    }
    String url = settings.address();
    Location location = new Location(url, surroundings.folder());
    if (settings.connection() != null) {
      WebConnection named = surroundings.connection(settings.connection(), WebConnection.class);
      return new Endpoint(
          location.isAddress() ? url : joined(named.url(), url),
          settings,
          Service.of(named, surroundings),
          true);
    } else if (!location.isAddress()) {
      throw new Refusal(
          "url", "the url must start with http:// or https://, unless connection names its start");
    }
    Optional<WebConnection> covering =
        own.isSet() ? Optional.empty() : surroundings.connectionFor(location, WebConnection.class);
    WebConnection connection = covering.orElseGet(() -> own.at(addressIn(url)));
    return new Endpoint(url, settings, Service.of(connection, surroundings), covering.isPresent());
  }

  /** Returns one with no address, whose login goes to the origin that each request starts at. */
  public static Endpoint anywhere(
      WebSettings settings, OwnConnection own, Surroundings surroundings) {
    return new Endpoint(
        ANYWHERE, settings, Service.of(own.at(addressIn(ANYWHERE)), surroundings), false);
  }

  /** Returns whether it has been made by {@link #anywhere}. */
  public boolean isAnywhere() {
    return url.equals(ANYWHERE);
  }

  /** Returns one for a connection's own address, which tries nothing again. */
  static Endpoint once(WebConnection named, Surroundings surroundings) {
    WebSettings settings = new WebSettings(null, "", Map.of(), Map.of(), null, 0);
    return new Endpoint(named.url(), settings, Service.of(named, surroundings), true);
  }

  /** Returns one for the whole address in some settings, with no connection. */
  public static Endpoint direct(WebSettings settings) {
    String url = settings.address();
    return new Endpoint(
        url, settings, new Service(WebConnection.unnamed(addressIn(url)), List.of()), false);
  }

  /** Returns one for the whole address in other settings, with the connection of this one. */
  public Endpoint at(WebSettings settings) {
    return new Endpoint(settings.address(), settings, service, isNamed);
  }

  /** Unlike a link, the rest stays below the base, with or without a slash at either's edge. */
  private static String joined(String base, String rest) {
    String[] start = base.split("\\?", 2);
    String[] end = rest.split("\\?", 2);
    String path =
        end[0].isEmpty()
            ? start[0]
            : start[0].replaceFirst("/$", "") + "/" + end[0].replaceFirst("^/", "");
    String query =
        Stream.of(start, end)
            .filter(parts -> parts.length > 1)
            .map(parts -> parts[1])
            .collect(joining("&"));
    return query.isEmpty() ? path : path + "?" + query;
  }

  static Address addressIn(String url) {
    if (url.contains("#")) {
      throw new Refusal(
          "url",
          "the address has a #, and what follows that would not be sent; write it as %23, or leave that end out");
    }
    try {
      return Address.parse(url);
    } catch (IllegalArgumentException e) {
      throw new Refusal("url", String.valueOf(e.getMessage()));
    }
  }

  /** Returns the whole address as the user has written it, which may hold a password. */
  public String url() {
    return url;
  }

  /** Returns its name for the run's record, which has no login and no query. */
  public DataName name() {
    return DataName.service(address.toString().replace("%7B", "{").replace("%7D", "}"));
  }

  /** Returns its address with the query, but for one parameter and those that may be secrets. */
  public String withoutSecrets(@Nullable String leftOut) {
    Address whole = request("GET").address().withoutSecrets(keys);
    String text = (leftOut == null ? whole : whole.without(leftOut)).text();
    for (String key : keys) {
      text = key.isEmpty() ? text : text.replace(key, Secret.MASK);
    }
    return text;
  }

  /** Returns whether a named connection applies. */
  public boolean hasConnection() {
    return isNamed;
  }

  /** Returns whether that connection has a rate limit. */
  public boolean isRateLimited() {
    return service.settings.rateLimit() != null;
  }

  /** Returns a request with the settings' address, query and headers, and no body. */
  public Request request(String method) {
    Address whole = address;
    for (Map.Entry<String, Argument> parameter : query.entrySet()) {
      whole = whole.with(parameter.getKey(), parameter.getValue().text());
    }
    return new Request(method, whole, Headers.copyOf(headers), null);
  }

  /**
   * Returns a request with no query or body of the settings', for a whole address or for what
   * follows this one's. It has their headers only if it {@linkplain #isHome stays at home}.
   *
   * @throws Failure if that gives no address
   */
  public Request request(String method, String reference) {
    String rest = reference.strip();
    boolean isWhole = isAnywhere() || rest.matches("(?s)\\p{Alpha}[\\p{Alnum}+.-]*://.*");
    Address target;
    try {
      target = Address.parse(isWhole ? rest : joined(url, rest));
    } catch (IllegalArgumentException e) {
      throw new Failure("the row has no address: " + e.getMessage());
    }
    Map<String, String> own = Headers.copyOf(headers);
    own.keySet().removeIf(name -> !isHome(target) && !name.matches("(?i)accept|content-type"));
    Address.loginIn(isWhole ? rest : "")
        .ifPresent(login -> own.putIfAbsent("Authorization", Headers.basic(login)));
    return new Request(method, target, own, null);
  }

  /** Returns whether what the settings hold may be sent to an address. */
  public boolean isHome(Address target) {
    return isAnywhere() || address.trusts(target);
  }

  /** Returns the client that the run shares for this service, and closes at its end. */
  public WebClient client(Context context) throws Exception {
    return context.shared(
        List.of(service, address.origin(), timeout, retries, keys), WebClient.class, this::open);
  }

  /** Returns a new client, for an action or a look while planning. The caller closes it. */
  public WebClient open() {
    return new WebClient(this);
  }
}
