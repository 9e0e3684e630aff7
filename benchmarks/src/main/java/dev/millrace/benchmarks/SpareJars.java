package dev.millrace.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.zip.ZipEntry;

/**
 * Plugin jars that no workload uses. Each has its own id and type, and the entries of a small one.
 */
final class SpareJars {
  private static final int CLASSES = 20;

  private SpareJars() {}

  static void write(Path folder, int count) throws IOException {
    Files.createDirectories(folder);
    for (int i = 0; i < count; i++) {
      String id = "spare-" + i;
      Manifest manifest = new Manifest();
      Map.of(
              "Manifest-Version",
              "1.0",
              "Plugin-Id",
              id,
              "Plugin-Version",
              "1.0.0",
              "Plugin-Requires",
              ">=1.0.0")
          .forEach(manifest.getMainAttributes()::putValue);
      try (JarOutputStream jar =
          new JarOutputStream(Files.newOutputStream(folder.resolve(id + ".jar")), manifest)) {
        jar.putNextEntry(new ZipEntry("META-INF/millrace.idx"));
        jar.write(("transform\t" + id + "\tspare.Class0\n").getBytes(UTF_8));
        for (int number = 0; number < CLASSES; number++) {
          jar.putNextEntry(new ZipEntry("spare/Class" + number + ".class"));
          jar.write(new byte[2000]);
        }
      }
    }
  }
}
