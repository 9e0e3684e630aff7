package dev.millrace.hop.fields.checksum;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.value.HopFunction;
import dev.millrace.libraries.expressions.Arguments;
import dev.millrace.libraries.expressions.ExpressionFunction;
import java.util.stream.IntStream;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.Checksum;
import org.apache.commons.codec.digest.DigestUtils;

/** The checksums that no native function gives. Text stands for its bytes in UTF-8. */
public final class Sums {
  private Sums() {}

  private static byte[] bytesOf(Arguments arguments) {
    return arguments.get(0) instanceof byte[] bytes ? bytes : arguments.text(0).getBytes(UTF_8);
  }

  private static long sum(Checksum checksum, Arguments arguments) {
    checksum.update(bytesOf(arguments));
    return checksum.getValue();
  }

  /** Gives a CRC-32. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_crc32")
  public static final class Crc extends HopFunction {
    public Crc() {
      super("text -> integer | binary -> integer", arguments -> sum(new CRC32(), arguments));
    }
  }

  /** Gives an Adler-32. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_adler32")
  public static final class Adler extends HopFunction {
    public Adler() {
      super("text -> integer | binary -> integer", arguments -> sum(new Adler32(), arguments));
    }
  }

  /** Gives a SHA-384 in hexadecimal. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_sha384")
  public static final class Sha384 extends HopFunction {
    public Sha384() {
      super(
          "text -> text | binary -> text", arguments -> DigestUtils.sha384Hex(bytesOf(arguments)));
    }
  }

  /** Writes bytes in decimal, as in {@code 0-255-7}. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_octets")
  public static final class Octets extends HopFunction {
    public Octets() {
      super("binary -> text", arguments -> written(bytesOf(arguments)));
    }

    private static String written(byte[] bytes) {
      return IntStream.range(0, bytes.length)
          .mapToObj(i -> String.valueOf(Byte.toUnsignedInt(bytes[i])))
          .collect(joining("-"));
    }
  }
}
