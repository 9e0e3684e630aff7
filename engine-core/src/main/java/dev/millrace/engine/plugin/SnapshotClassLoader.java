package dev.millrace.engine.plugin;

import dev.millrace.engine.file.TemporaryFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.util.Collections;
import java.util.Enumeration;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;
import org.pf4j.ClassLoadingStrategy;
import org.pf4j.PluginClassLoader;
import org.pf4j.PluginDescriptor;
import org.pf4j.PluginManager;

/**
 * Loads one plugin from a nameless copy of its jar, so that overwriting the jar cannot break a run.
 * The parent comes first: a copy of the SPI that was bundled by mistake is never used.
 */
final class SnapshotClassLoader extends PluginClassLoader {
  private final JarFile jar;
  private final CodeSource source;

  SnapshotClassLoader(PluginManager manager, PluginDescriptor descriptor, Path path)
      throws IOException {
    super(manager, descriptor, SpiClassLoader.INSTANCE, ClassLoadingStrategy.APD);
    source = new CodeSource(path.toUri().toURL(), (CodeSigner[]) null);
    jar = snapshot(path);
  }

  private static JarFile snapshot(Path path) throws IOException {
    Path copy = Path.of(System.getProperty("java.io.tmpdir"), TemporaryFile.randomName());
    try {
      return open(Files.copy(path, copy), ZipFile.OPEN_READ | ZipFile.OPEN_DELETE);
    } catch (IOException e) {
      // A full or read-only temporary folder is no reason not to run.
      copy.toFile().delete();
      return open(path, ZipFile.OPEN_READ);
    }
  }

  private static JarFile open(Path path, int mode) throws IOException {
    return new JarFile(path.toFile(), false, mode, JarFile.runtimeVersion());
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    ZipEntry entry = jar.getEntry(name.replace('.', '/') + ".class");
    if (entry == null) {
      throw new ClassNotFoundException(name);
    }
    try (InputStream in = jar.getInputStream(entry)) {
      byte[] bytes = in.readAllBytes();
      return defineClass(name, bytes, 0, bytes.length, source);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public @Nullable URL findResource(String name) {
    ZipEntry entry = jar.getEntry(name);
    try {
      return entry == null ? null : new URL("plugin", "", -1, "/" + name, new EntryHandler());
    } catch (MalformedURLException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public Enumeration<URL> findResources(String name) {
    return Collections.enumeration(Stream.ofNullable(findResource(name)).toList());
  }

  @Override
  public void close() throws IOException {
    try (jar) {
      super.close();
    }
  }

  private final class EntryHandler extends URLStreamHandler {
    @Override
    protected URLConnection openConnection(URL url) {
      return new URLConnection(url) {
        @Override
        public void connect() {}

        @Override
        public InputStream getInputStream() throws IOException {
          ZipEntry entry = jar.getEntry(getURL().getFile().substring(1));
          if (entry == null) {
            throw new NoSuchFileException(getURL().toString());
          }
          return jar.getInputStream(entry);
        }
      };
    }
  }
}
