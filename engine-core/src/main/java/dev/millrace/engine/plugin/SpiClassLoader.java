package dev.millrace.engine.plugin;

import dev.millrace.api.Transform;
import java.util.List;

/** The parent of every plugin. It shows the JDK and the SPI, and hides the rest of the engine. */
final class SpiClassLoader extends ClassLoader {
  static final ClassLoader INSTANCE = new SpiClassLoader();

  private static final List<String> SHARED =
      List.of("dev.millrace.api.", "org.pf4j.", "org.slf4j.", "org.jspecify.");

  private SpiClassLoader() {
    super("millrace-spi", getPlatformClassLoader());
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    for (String prefix : SHARED) {
      if (name.startsWith(prefix)) {
        return Transform.class.getClassLoader().loadClass(name);
      }
    }
    throw new ClassNotFoundException(name);
  }
}
