package dev.millrace.studio.server;

import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_CONFLICT;
import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.millrace.api.file.FileProblem;
import dev.millrace.api.file.Staging;
import java.io.File;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The folder that the studio edits. No path, and no link, leads out of it. */
public final class Workspace {
  static final int MOST_BYTES = 16 << 20;

  /**
   * A file's text, and a digest by which to tell that it has changed.
   *
   * @param translated whether it is another tool's, whose text is left for a translation to give
   */
  record Stored(String text, String version, boolean translated) {}

  record Listing(String id, String name, List<DefinitionFinder.Found> files) {}

  private final Path folder;
  private final Path root;

  private final Set<String> foreignEndings;
  private final Map<Path, DefinitionFinder.Kind> kinds = new ConcurrentHashMap<>();

  /** Takes the endings of other tools' files, which can be read and never saved. */
  public Workspace(Path folder, Set<String> foreignEndings) throws IOException {
    this.foreignEndings = foreignEndings;
    this.folder = folder;
    root = folder.toRealPath();
  }

  Listing list() throws IOException {
    return new Listing(
        FileStamps.digest(root.toString()),
        Objects.toString(root.getFileName(), "/"),
        DefinitionFinder.in(root, this::isForeign, kinds));
  }

  /** Returns a file's path as the user would give it, if it is one that the studio may touch. */
  Path locate(String name) throws IOException {
    real(name);
    return folder.resolve(name);
  }

  /** Like {@link #locate}, for a file of any kind, or a folder, that is there and not hidden. */
  Optional<Path> findVisible(String name) {
    try {
      Path path = root.resolve(name);
      for (Path each : List.of(path, path.toRealPath())) {
        if (!each.startsWith(root)
            || each.toString().indexOf(File.separator + ".", root.toString().length() - 1) >= 0) {
          return Optional.empty();
        }
      }
      return Optional.of(folder.resolve(name));
    } catch (InvalidPathException | IOException notThere) {
      return Optional.empty();
    }
  }

  boolean isForeign(Path file) {
    return foreignEndings.stream().anyMatch(ending -> file.toString().endsWith("." + ending));
  }

  private Path real(String name) throws IOException {
    Rejection outside =
        new Rejection(HTTP_FORBIDDEN, name + " is not a YAML or JSON file in the studio's folder.");
    try {
      Path path = root.resolve(name);
      if (!path.equals(path.normalize())) {
        throw outside;
      }
      Path existing = path;
      while (!Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
        existing = requireNonNull(existing.getParent());
      }
      Path real = existing.toRealPath().resolve(existing.relativize(path));
      if (!real.startsWith(root)
          || !(DefinitionFinder.hasKnownEnding(real) || isForeign(real))
          || (Files.exists(real) && !Files.isRegularFile(real))) {
        throw outside;
      }
      return real;
    } catch (InvalidPathException | NoSuchFileException danglingLink) {
      throw outside;
    }
  }

  Stored read(String name) throws IOException {
    Path file = real(name);
    try {
      long size = Files.size(file);
      if (isForeign(file)) {
        return new Stored("", FileStamps.digest(FileStamps.of(file)), true);
      } else if (size > MOST_BYTES) {
        throw new Rejection(HTTP_BAD_REQUEST, name + " is larger than the limit of 16 MiB.");
      }
      return stored(Files.readString(file));
    } catch (NoSuchFileException e) {
      throw new Rejection(HTTP_NOT_FOUND, "There is no file " + name + ".");
    } catch (CharacterCodingException e) {
      throw new Rejection(HTTP_BAD_REQUEST, name + " is not in UTF-8; save it with that encoding.");
    } catch (AccessDeniedException e) {
      throw new Rejection(HTTP_FORBIDDEN, "You may not read " + name + ".");
    }
  }

  /** Saves only over the given version, which is empty for a file that is not there. */
  synchronized Stored save(String name, String text, String version) throws IOException {
    Path file = real(name);
    if (isForeign(file)) {
      throw new Rejection(HTTP_FORBIDDEN, name + " is another tool's file; save it as YAML.");
    }
    Stored saved = stored(text);
    if (!version.equals(Files.exists(file) ? read(name).version() : "")) {
      throw new Rejection(
          HTTP_CONFLICT, name + (version.isEmpty() ? " exists already." : " has changed on disk."));
    }
    try {
      if (version.isEmpty()) {
        Files.createDirectories(requireNonNull(file.getParent()));
        Files.writeString(file, text, StandardOpenOption.CREATE_NEW);
      } else if (!version.equals(saved.version())) {
        replace(file, text);
      }
    } catch (AccessDeniedException e) {
      throw new Rejection(HTTP_FORBIDDEN, "You may not write " + name + ".");
    } catch (IOException e) {
      throw new Rejection(
          HTTP_BAD_REQUEST, "Cannot write " + name + ": " + FileProblem.reason(e) + ".");
    }
    return saved;
  }

  /** The copy has the file's permissions, and a full disk cannot leave half a file. */
  private static void replace(Path file, String text) throws IOException {
    try (Staging staging = Staging.in(requireNonNull(file.getParent()))) {
      try (FileChannel copy = staging.createFor(file)) {
        Channels.newOutputStream(copy).write(text.getBytes(UTF_8));
        copy.force(true);
      }
      Files.move(staging.path(), file, StandardCopyOption.ATOMIC_MOVE);
    }
  }

  private static Stored stored(String text) {
    return new Stored(text, FileStamps.digest(text), false);
  }
}
