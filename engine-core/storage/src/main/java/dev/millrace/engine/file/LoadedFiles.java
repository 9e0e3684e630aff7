package dev.millrace.engine.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.incremental.Position;
import dev.millrace.api.run.Failure;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The position of a file input: each file that it has ever loaded, by its lasting name. */
final class LoadedFiles {
  private static final int VERSION = 1;

  /** What a file is, beside those that were loaded. */
  enum Standing {
    NEW,
    LOADED,
    CHANGED
  }

  /** Reads a file, which is done only where its stamp leaves a doubt. */
  interface Content {
    FileDigest digest() throws IOException;
  }

  private record Loaded(long stamp, FileDigest digest) {}

  private static final Loaded ABSENT = new Loaded(FileVersion.NO_STAMP, FileDigest.NONE);

  /** What the input has guessed. */
  final Map<String, String> notes = new TreeMap<>();

  /** The glob for which the position was kept. */
  final String lastSource;

  private final String source;
  private final Map<String, Loaded> files = new LinkedHashMap<>();

  /** What the position had under the names that this run has noted anew. */
  private final Map<String, Loaded> replaced = new HashMap<>();

  /** If the user has given it the position of another place, the files there, without folders. */
  private final Set<String> elsewhere = new HashSet<>();

  LoadedFiles(String source, @Nullable Position last) throws IOException {
    this.source = source;
    if (last == null) {
      lastSource = source;
      return;
    }
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(last.details()));
    if (in.read() != VERSION) {
      throw new Failure("a later release of Millrace has kept its position; use that one");
    }
    lastSource = text(in);
    boolean moved = !lastSource.equals(source);
    for (int left = in.readInt(); left > 0; left--) {
      notes.put(text(in), text(in));
    }
    for (int left = in.readInt(); left > 0; left--) {
      String name = text(in);
      long stamp = in.readLong();
      FileDigest digest = new FileDigest(in.readLong(), in.readLong(), in.readLong());
      // Another glob may want more of an archive, so no stamp is trusted.
      files.put(name, new Loaded(moved ? FileVersion.NO_STAMP : stamp, digest));
      if (moved) {
        elsewhere.add(withoutFolder(name, digest));
      }
    }
  }

  private static String withoutFolder(String name, FileDigest digest) {
    return name.substring(name.lastIndexOf('/') + 1) + "/" + digest;
  }

  boolean isEmpty() {
    return files.isEmpty();
  }

  Set<String> names() {
    return files.keySet();
  }

  boolean has(String name) {
    return files.containsKey(name);
  }

  boolean has(String name, long stamp) {
    Loaded loaded = files.get(name);
    return loaded != null && stamp != FileVersion.NO_STAMP && loaded.stamp == stamp;
  }

  /**
   * Compares a file with the one of its name. If only its stamp has changed, it notes the new one.
   *
   * @param size -1 if it is not known
   */
  Standing standingOf(String name, long stamp, long size, Content content) throws IOException {
    if (has(name, stamp)) {
      return Standing.LOADED;
    }
    Loaded loaded = files.get(name);
    if (loaded == null) {
      if (elsewhere.isEmpty() || !elsewhere.contains(withoutFolder(name, content.digest()))) {
        return Standing.NEW;
      }
    } else if ((size >= 0 && size != loaded.digest.size())
        || !content.digest().equals(loaded.digest)) {
      return Standing.CHANGED;
    }
    add(name, stamp, content.digest());
    return Standing.LOADED;
  }

  /**
   * Notes a file. A name that ends in a slash is that of an archive, all of which was looked at.
   */
  void add(String name, long stamp, FileDigest digest) {
    Loaded before = files.put(name, new Loaded(stamp, digest));
    replaced.putIfAbsent(name, before == null ? ABSENT : before);
  }

  /**
   * Returns whether a file is a loaded one that was compressed or rotated, and if so notes it.
   *
   * @param stamps gives that of the file that has a name now
   */
  boolean followRotation(
      String name, long stamp, Content stored, Content unpacked, ToLongFunction<String> stamps)
      throws IOException {
    for (String earlier : RotatedNames.before(name)) {
      Loaded twin = replaced.getOrDefault(earlier, files.getOrDefault(earlier, ABSENT));
      if (twin.digest.size() >= 0
          && (twin.stamp == FileVersion.NO_STAMP || twin.stamp != stamps.applyAsLong(earlier))
          && (twin.digest.equals(stored.digest()) || twin.digest.equals(unpacked.digest()))) {
        add(name, stamp, stored.digest());
        return true;
      }
    }
    return false;
  }

  void remove(String name) {
    files.remove(name);
  }

  Position position() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.write(VERSION);
    write(source, out);
    out.writeInt(notes.size());
    for (Map.Entry<String, String> note : notes.entrySet()) {
      write(note.getKey(), out);
      write(note.getValue(), out);
    }
    out.writeInt(files.size());
    long count = 0;
    for (Map.Entry<String, Loaded> file : files.entrySet()) {
      FileDigest digest = file.getValue().digest;
      write(file.getKey(), out);
      out.writeLong(file.getValue().stamp);
      out.writeLong(digest.size());
      out.writeLong(digest.high());
      out.writeLong(digest.low());
      count += file.getKey().endsWith("/") ? 0 : 1;
    }
    return Position.of(null, count + (count == 1 ? " file" : " files"), bytes.toByteArray());
  }

  private static String text(DataInputStream in) throws IOException {
    return new String(in.readNBytes(in.readInt()), UTF_8);
  }

  private static void write(String text, DataOutputStream out) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    out.writeInt(bytes.length);
    out.write(bytes);
  }
}
