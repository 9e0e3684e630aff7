package dev.millrace.hop.fields.adding;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Refusal;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.value.HopFunction;
import dev.millrace.libraries.expressions.ExpressionFunction;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/** Functions that tell of the machine and the process. None asks the network. */
public final class Machine {
  private static final Runtime JVM = Runtime.getRuntime();
  private static final Path HOST_NAME = Path.of("/proc/sys/kernel/hostname");

  static final Map<String, LongSupplier> COUNTS =
      Map.of(
          "current pid", () -> ProcessHandle.current().pid(),
          "available processors", JVM::availableProcessors,
          "jvm max memory", JVM::maxMemory,
          "jvm total memory", JVM::totalMemory,
          "jvm free memory", JVM::freeMemory,
          "jvm available memory", () -> JVM.maxMemory() - JVM.totalMemory() + JVM.freeMemory());

  private Machine() {}

  /** Gives one of the counts, by Hop's name for it. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_machine")
  public static final class Count extends Changing {
    public Count() {
      super("text -> integer", arguments -> count(arguments.text(0)));
    }

    private static long count(String name) {
      LongSupplier count = COUNTS.get(name);
      if (count == null) {
        throw new Failure("an unknown fact; " + Refusal.suggest(name, COUNTS.keySet()));
      }
      return count.getAsLong();
    }
  }

  /** Gives the time in UTC at which it is called. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_clock")
  public static final class Time extends Changing {
    public Time() {
      super(
          "-> timestamp",
          arguments -> LocalDateTime.now(ZoneOffset.UTC).truncatedTo(ChronoUnit.MILLIS));
    }
  }

  /** Gives the machine's own name. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_host_name")
  public static final class HostName extends HopFunction {
    public HostName() {
      super("-> text", arguments -> name());
    }

    private static String name() {
      try {
        return Files.readString(HOST_NAME).strip();
      } catch (IOException e) {
        return Stream.of("HOSTNAME", "COMPUTERNAME")
            .map(System::getenv)
            .filter(Objects::nonNull)
            .findFirst()
            .orElseThrow(() -> new Failure("no known host name; set HOSTNAME", e));
      }
    }
  }

  /** Gives the machine's first IPv4 address. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_host_address")
  public static final class HostAddress extends HopFunction {
    public HostAddress() {
      super("-> text", arguments -> address());
    }

    private static String address() {
      try {
        return NetworkInterface.networkInterfaces()
            .flatMap(NetworkInterface::inetAddresses)
            .filter(address -> address instanceof Inet4Address && !address.isLoopbackAddress())
            .map(InetAddress::getHostAddress)
            .findFirst()
            .orElse("127.0.0.1");
      } catch (SocketException e) {
        throw new Failure("no known address: " + e.getMessage(), e);
      }
    }
  }
}
