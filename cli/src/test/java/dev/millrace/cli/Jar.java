package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.index.IndexProcessor;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import javax.tools.ToolProvider;

/** Builds a real plugin jar from source, as a stranger would. */
final class Jar {
  private static final String IMPORTS =
      "import dev.millrace.api.*; import dev.millrace.api.row.*; import dev.millrace.api.run.*;";

  private final Path work;
  private final Manifest manifest = new Manifest();
  private final Map<String, byte[]> entries = new TreeMap<>();
  private final List<String> classPath =
      new ArrayList<>(
          List.of(
              Launch.library("engine-api").toString(),
              Launch.library("pf4j").toString(),
              Launch.library("jspecify").toString()));

  Jar(Path scratch, String id) throws IOException {
    work = Files.createTempDirectory(scratch, id);
    manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
    header("Id", id).header("Version", "1.0.0");
  }

  Jar header(String name, String value) {
    manifest.getMainAttributes().putValue("Plugin-" + name, value);
    return this;
  }

  /** Compiles against a jar without bundling it. */
  Jar using(Path library) {
    classPath.add(0, library.toString());
    return this;
  }

  Jar bundling(Path library) throws IOException {
    try (ZipFile zip = new ZipFile(library.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        entries.put(entry.getName(), zip.getInputStream(entry).readAllBytes());
      }
    }
    entries.remove(JarFile.MANIFEST_NAME);
    return using(library);
  }

  /** Adds a transform that sets a field, named like its type, to a text expression. */
  Jar transform(String type, String expression, String members) throws IOException {
    return source(
        "Work",
        """
        @TransformType("%s") public class Work implements Transform<Work.Settings> {
          public record Settings(@org.jspecify.annotations.Nullable String unused) {}
          %s
          public Plan plan(Settings settings, Planning planning) {
            FieldWriter<String> into = planning.output().add("%1$s", String.class);
            return Plan.eachRow(row -> into.set(row, %s));
          }
        }"""
            .formatted(type, members, expression));
  }

  Jar transform(String type) throws IOException {
    return transform(type, "\"ok\"", "");
  }

  /** Adds a class of the package {@code p}. */
  Jar source(String name, String code) throws IOException {
    Path file = Files.writeString(work.resolve(name + ".java"), "package p; " + IMPORTS + code);
    Path classes = Files.createTempDirectory(work, "classes");
    ByteArrayOutputStream messages = new ByteArrayOutputStream();
    String[] arguments = {
      "-cp",
      String.join(File.pathSeparator, classPath),
      "-processor",
      IndexProcessor.class.getName(),
      "-d",
      classes.toString(),
      file.toString()
    };
    if (ToolProvider.getSystemJavaCompiler().run(null, messages, messages, arguments) != 0) {
      throw new IllegalArgumentException(messages.toString(UTF_8));
    }
    try (Stream<Path> all = Files.walk(classes)) {
      for (Path each : all.filter(Files::isRegularFile).toList()) {
        entries.put(classes.relativize(each).toString(), Files.readAllBytes(each));
      }
    }
    return this;
  }

  Jar edit(Consumer<Map<String, byte[]>> change) {
    change.accept(entries);
    return this;
  }

  Path writeTo(Path path) throws IOException {
    try (ZipOutputStream out = new JarOutputStream(Files.newOutputStream(path), manifest)) {
      for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
        out.putNextEntry(new ZipEntry(entry.getKey()));
        out.write(entry.getValue());
      }
    }
    return path;
  }
}
