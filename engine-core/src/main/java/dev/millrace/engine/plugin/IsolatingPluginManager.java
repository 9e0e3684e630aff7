package dev.millrace.engine.plugin;

import dev.millrace.api.Transform;
import java.nio.file.Path;
import java.util.List;
import org.pf4j.JarPluginLoader;
import org.pf4j.JarPluginManager;
import org.pf4j.PluginClassLoader;
import org.pf4j.PluginDescriptor;
import org.pf4j.PluginLoader;
import org.pf4j.PluginStatusProvider;

/** PF4J with class loaders that show a plugin the JDK and the SPI, and none of the engine. */
final class IsolatingPluginManager extends JarPluginManager {
  /** These always come from the engine, even if a plugin bundles a copy by mistake. */
  private static final List<String> SHARED =
      List.of("dev.millrace.api.", "org.pf4j.", "org.slf4j.", "org.jspecify.");

  private static final ClassLoader SPI = new SpiLoader();

  @Override
  protected PluginLoader createPluginLoader() {
    return new JarPluginLoader(this) {
      @Override
      protected PluginClassLoader createPluginClassLoader(Path path, PluginDescriptor descriptor) {
        return new PluginClassLoader(pluginManager, descriptor, SPI) {
          @Override
          protected boolean shouldDelegateToParent(String className) {
            return isShared(className);
          }
        };
      }
    };
  }

  /** PF4J's default would obey a plugins/disabled.txt under the working directory. */
  @Override
  protected PluginStatusProvider createPluginStatusProvider() {
    return new PluginStatusProvider() {
      @Override
      public boolean isPluginDisabled(String id) {
        return false;
      }

      @Override
      public void disablePlugin(String id) {}

      @Override
      public void enablePlugin(String id) {}
    };
  }

  private static boolean isShared(String className) {
    for (String prefix : SHARED) {
      if (className.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }

  private static final class SpiLoader extends ClassLoader {
    SpiLoader() {
      super("millrace-spi", getPlatformClassLoader());
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      if (!isShared(name)) {
        throw new ClassNotFoundException(name);
      }
      return Transform.class.getClassLoader().loadClass(name);
    }
  }
}
