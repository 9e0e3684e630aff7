package dev.millrace.transforms.http;

import dev.millrace.api.Refusal;
import dev.millrace.api.data.Batch;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Argument;
import dev.millrace.api.settings.Origin;
import dev.millrace.libraries.web.Address;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An address with fields in its path and its query. No value can lead it anywhere else. */
final class AddressTemplate {
  private static final Pattern ORIGIN = Pattern.compile("[^/?#]*://[^/?#]*");
  private static final String PLACE = "the address";

  private final String origin;
  private final List<TextTemplate> segments = new ArrayList<>();

  /** With its question mark, if it is not empty. */
  private final TextTemplate query;

  private final Map<String, TextTemplate> parameters = new LinkedHashMap<>();

  AddressTemplate(String url, Map<String, Argument> moreParameters, Placeholders placeholders) {
    checkOrigin(url);
    origin = Address.parse(url).origin();
    String rest = ORIGIN.matcher(url.strip()).replaceFirst("");
    String path = rest.replaceFirst("(?s)[?#].*", "");
    for (String segment : path.split("/", -1)) {
      segments.add(placeholders.parse(segment, Origin.WRITTEN));
    }
    query = placeholders.parse(rest.substring(path.length()), Origin.WRITTEN);
    moreParameters.forEach((name, value) -> parameters.put(name, placeholders.parse(value)));
  }

  /** Refuses a field that could choose the server. */
  static void checkOrigin(String url) {
    Matcher origin = ORIGIN.matcher(url);
    if (origin.lookingAt() && origin.group().contains("{")) {
      throw new Refusal(
          "url",
          "a field can stand in the path or the query of an address, but not in its host or login");
    }
  }

  /** Returns whether the address itself has any, apart from {@code query}. */
  boolean hasFields() {
    return !query.slots().isEmpty() || segments.stream().anyMatch(each -> !each.slots().isEmpty());
  }

  String origin() {
    return origin;
  }

  /** Returns the address for a row, or throws a {@link Failure}. */
  Address fill(Batch batch, int row) {
    StringJoiner path = new StringJoiner("/");
    for (TextTemplate segment : segments) {
      String text = segment.fill(batch, row, PLACE, AddressTemplate::inPath);
      // A server takes these for folders, with codes or without.
      if (!segment.slots().isEmpty() && (text.equals(".") || text.equals(".."))) {
        throw segment
            .slots()
            .get(0)
            .unfit("makes " + Failure.quote(text) + " in the address, which would lead elsewhere");
      }
      path.add(text);
    }
    return withQuery(
        Address.parse(
            origin + path + query.fill(batch, row, PLACE, (slot, value) -> Address.encode(value))),
        batch,
        row);
  }

  /** Returns an address with the parameters of {@code query}. */
  Address withQuery(Address start, Batch batch, int row) {
    Address address = start;
    for (Map.Entry<String, TextTemplate> parameter : parameters.entrySet()) {
      address = address.with(parameter.getKey(), parameter.getValue().fill(batch, row, PLACE));
    }
    return address;
  }

  private static String inPath(TextTemplate.Slot slot, String value) {
    if (value.isEmpty()) {
      throw slot.unfit("is empty, so the address would lead elsewhere");
    }
    return Address.encode(value);
  }
}
