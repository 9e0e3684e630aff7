package dev.millrace.engine.file;

import dev.millrace.api.file.Location;
import dev.millrace.api.incremental.Position;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** Sees that two incremental inputs take some of the same files. */
public final class FileOverlap {
  private FileOverlap() {}

  /**
   * Returns whether one glob includes the other, or the first fits a file that the other has
   * loaded. Both are {@linkplain LastingNames lasting names}.
   */
  public static boolean between(String glob, Position ofOther) {
    LoadedFiles other;
    try {
      other = new LoadedFiles(glob, ofOther);
    } catch (IOException notOfFiles) {
      return false;
    }
    return fits(other.lastSource, glob)
        || fits(glob, other.lastSource)
        || other.names().stream().anyMatch(name -> fits(name, glob));
  }

  private static boolean fits(String name, String glob) {
    try {
      return new Location(asPath(glob), Path.of("")).fits(Path.of(asPath(name).replace('*', '~')));
    } catch (InvalidPathException noName) {
      return false;
    }
  }

  private static String asPath(String address) {
    return address.replace("://", "/").replace(':', '~');
  }
}
