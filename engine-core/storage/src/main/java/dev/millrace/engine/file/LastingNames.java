package dev.millrace.engine.file;

import dev.millrace.api.file.Location;
import java.io.File;
import java.nio.file.Path;

/** Names the files of one location so that the names stay when the project moves. */
public final class LastingNames {
  private final Location location;
  private final Path root;
  private final Path realRoot;
  private final boolean isRelative;

  /** Takes the folder of the project, or else of the pipeline. */
  public LastingNames(Location location, Path root) {
    if (location.isStandardStream()) {
      throw NewFiles.refusePipe("standard input");
    }
    this.location = location;
    this.root = root.toAbsolutePath().normalize();
    realRoot = OwnOutputs.real(this.root);
    isRelative =
        !location.isAddress()
            && !new File(location.text()).isAbsolute()
            && isInside(location.base().toAbsolutePath().normalize());
  }

  Path root() {
    return root;
  }

  Location location() {
    return location;
  }

  /** Returns the name of the location itself. */
  public String source() {
    return of(location.address());
  }

  String of(String address) {
    if (location.isAddress()) {
      return Location.withoutSecrets(address);
    }
    Path file = root.getFileSystem().getPath(address).toAbsolutePath().normalize();
    Path from = file.startsWith(realRoot) ? realRoot : root;
    Path name = isRelative || isInside(file) ? from.relativize(file) : file;
    return name.toString().replace(File.separatorChar, '/');
  }

  private boolean isInside(Path path) {
    return path.startsWith(root) || path.startsWith(realRoot);
  }
}
