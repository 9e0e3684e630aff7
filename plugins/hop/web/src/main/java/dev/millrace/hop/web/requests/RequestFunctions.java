package dev.millrace.hop.web.requests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.value.HopFunction;
import dev.millrace.libraries.expressions.Arguments;
import dev.millrace.libraries.expressions.ExpressionFunction;
import java.net.URLEncoder;
import java.nio.charset.Charset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The functions that build a request and read its reply in Hop's way. */
public final class RequestFunctions {
  private static final Pattern CHARSET = Pattern.compile("(?i)charset=\\\\?\"?([\\w.:-]+)");

  private RequestFunctions() {}

  /** Returns the character set that some text names after {@code charset=}, or else UTF-8. */
  private static Charset charsetIn(String contentType) {
    Matcher named = CHARSET.matcher(contentType);
    try {
      return named.find() ? Charset.forName(named.group(1)) : UTF_8;
    } catch (IllegalArgumentException unknown) {
      return UTF_8;
    }
  }

  /** Returns text as a form has it, with a plus for each space. */
  static String encoded(String text, String contentType) {
    return URLEncoder.encode(text, charsetIn(contentType)).replace("*", "%2A").replace("%7E", "~");
  }

  /** See {@link #encoded}. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_form_value")
  public static final class FormValue extends HopFunction {
    public FormValue() {
      super("text, text -> text", arguments -> encoded(arguments.text(0), arguments.text(1)));
    }
  }

  /** Gives an address with more at the end of its path, and of its query. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_url")
  public static final class Extended extends HopFunction {
    public Extended() {
      super("text, text, text -> text", Extended::extended);
    }

    private static String extended(Arguments arguments) {
      String[] parts = arguments.text(0).split("#", 2)[0].split("\\?", 2);
      String query =
          Stream.of(parts.length > 1 ? parts[1] : "", arguments.text(2).replace("+", "%20"))
              .filter(part -> !part.isEmpty())
              .collect(joining("&"));
      return parts[0]
          + arguments.text(1).replace("+", "%20")
          + (query.isEmpty() ? "" : "?" + query);
    }
  }

  /** Gives the bytes of text, in the character set of a content type. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_request_bytes")
  public static final class RequestBytes extends HopFunction {
    public RequestBytes() {
      super(
          "text, text -> binary",
          arguments -> arguments.text(0).getBytes(charsetIn(arguments.text(1))));
    }
  }

  /** The reverse. Bytes that do not fit are replaced. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_reply_text")
  public static final class ReplyText extends HopFunction {
    public ReplyText() {
      super(
          "binary, text -> text",
          arguments -> new String((byte[]) arguments.get(0), charsetIn(arguments.text(1))));
    }
  }

  /** Is true, or fails the row of a status for which a condition holds. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_status_unless")
  public static final class StatusCheck extends HopFunction {
    public StatusCheck() {
      super("integer, boolean -> boolean", StatusCheck::check);
    }

    private static boolean check(Arguments arguments) {
      if (arguments.get(1).equals(true)) {
        throw new Failure("the server answered " + arguments.integer(0));
      }
      return true;
    }
  }
}
