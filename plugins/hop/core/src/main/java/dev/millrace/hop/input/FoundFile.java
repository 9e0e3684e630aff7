package dev.millrace.hop.input;

import dev.millrace.api.file.FileProblem;
import dev.millrace.api.file.InputFile;
import dev.millrace.api.file.Location;
import dev.millrace.api.file.Storage;
import dev.millrace.api.run.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A file or a folder that a reader has come to.
 *
 * @param address its absolute path or native address, which may hold a password
 * @param given its name as the user wrote it
 * @param entry what is there, or null if it is missing
 */
public record FoundFile(
    String address, String given, Storage.@Nullable Entry entry, Content content) {
  /** About how many bytes of objects a parser makes of one byte. */
  private static final int GROWTH = 20;

  /** Finds the bytes when their turn has come. */
  public interface Content {
    InputFile find() throws IOException;
  }

  /** Returns the name to use in messages. */
  public String name() {
    return Location.withoutSecrets(address);
  }

  /** Unlike {@link #name}, this keeps the user, by whom a named connection is found. */
  String withoutPassword() {
    String name = name();
    int host = address.indexOf("://") + "://".length();
    return name.equals(address)
        ? name
        : address.substring(0, host)
            + address.substring(host).split("[:@]", 2)[0]
            + "@"
            + name.substring(host);
  }

  Location location() {
    return new Location(address, Path.of(""), Location.Wildcards.LITERAL);
  }

  boolean isOnDisk() {
    return !location().isAddress() && !location().isInArchive();
  }

  boolean isFolder() {
    return entry != null && entry.isFolder();
  }

  /** A storage does not tell of rights, so any file in one counts. */
  boolean isReadable() {
    return entry != null && (!isOnDisk() || Files.isReadable(Path.of(address)));
  }

  /** Returns whether it is there, and has no bytes. */
  public boolean isEmpty() {
    return entry != null && !entry.isFolder() && entry.size() == 0;
  }

  /** Returns it to read, unpacked if its name shows a compression. */
  public InputFile open() {
    try {
      if (entry == null || entry.isFolder()) {
        throw new FileProblem(entry == null ? "there is no such file" : "it is a folder");
      }
      return content.find();
    } catch (IOException e) {
      throw new Failure("cannot read " + name() + ": " + FileProblem.reason(e), e);
    }
  }

  /** Returns all the bytes of what {@link #open} has given, if they fit in memory once parsed. */
  public static byte[] bytesOf(InputFile file) throws IOException {
    int most = (int) Math.min(1 << 30, Runtime.getRuntime().maxMemory() / GROWTH);
    if (file.size().orElse(0) <= most) {
      try (InputStream in = file.open()) {
        byte[] bytes = in.readNBytes(most + 1);
        if (bytes.length <= most) {
          return bytes;
        }
      }
    }
    throw new Failure(
        file.name()
            + " is too large to hold in memory; allow a larger heap, or read it with a native input");
  }
}
