package dev.millrace.api.file;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Surroundings;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.pf4j.ExtensionPoint;

/**
 * The files at the addresses of one scheme, which is the name in its {@link ExtensionOf}. It deals
 * in bytes: globs, compression and formats are above it. A plugin gets one from {@link
 * Surroundings#storage}.
 *
 * <p>Its methods are called on many threads at once, while pipelines are planned and while they
 * run. Each stream that they return is used by one thread at a time. An interrupt must end any
 * wait. An exception's message gives the cause, and leaves out the address, which may hold a
 * password.
 */
public interface Storage extends ExtensionPoint {
  /**
   * A file or a folder, as it was when it was looked at.
   *
   * @param size in bytes; it may be -1 if there is no version
   * @param version text that changes whenever the content does. If it is empty, the file is read
   *     once, from its start, into a temporary file.
   */
  record Entry(
      String address, boolean isFolder, long size, @Nullable Instant modified, String version) {
    /** Returns that of a folder. */
    public static Entry folder(String address) {
      return new Entry(address, true, 0, null, "");
    }

    /** Returns the last part of the address, without a login or a query. */
    public String name() {
      String shown = Location.withoutSecrets(address);
      return shown.substring(shown.lastIndexOf('/') + 1);
    }

    /** Fails unless the file still has this version. */
    public void checkVersion(String now) throws IOException {
      if (!version.equals(now)) {
        throw new FileProblem("it has changed since the run began; run again");
      }
    }
  }

  /** Returns what is at an address now, or nothing if it is sure that nothing is. */
  Optional<Entry> stat(String address) throws IOException;

  /**
   * Returns the files and folders directly in a folder, in any order: none if it is missing. The
   * address of each is the folder's, and then its name.
   *
   * @param folder an address that ends in {@code /}
   */
  List<Entry> list(String folder) throws IOException;

  /**
   * Opens a range of a file that {@link #stat} or {@link #list} has found, and fails unless it is
   * {@linkplain Entry#checkVersion still that version}. The caller reads no further than the range,
   * may stop sooner, and closes the stream. A file with no version is asked for from 0 to its end,
   * whatever the length.
   */
  InputStream read(Entry file, long from, long length) throws IOException;

  /** Returns whether it has {@link #stage} and {@link #delete}. If not, outputs are refused. */
  default boolean isWritable() {
    return false;
  }

  /**
   * Starts a file, of which nothing shows until it commits. That replaces any file at the address
   * in one step, and makes any missing folders. Thousands may be closed and waiting to commit.
   *
   * @param append whether it starts with what the file holds. If that file then changes, this one
   *     must fail to prepare or to commit. A storage that cannot tell throws here.
   */
  default StagedOutput stage(String address, boolean append) throws IOException {
    throw new FileProblem("this storage can only be read");
  }

  /** Deletes a file, if it is there. */
  default void delete(String address) throws IOException {
    throw new FileProblem("this storage can only be read");
  }

  /** Makes a folder and its parents, unless it is there or the storage needs none. */
  default void makeFolder(String address) throws IOException {}

  /** Deletes a folder that holds nothing, if it has not gone with its last file. */
  default void deleteFolder(String address) throws IOException {}

  /**
   * Gives a file that {@link #stat} or {@link #list} has found another address of this scheme, in
   * one step. That replaces any file there, and makes any missing folders.
   *
   * @return false, having done nothing, if it cannot, as to another server. The caller then copies
   *     the file and deletes it.
   */
  default boolean move(Entry file, String address) throws IOException {
    return false;
  }

  /**
   * Returns the one spelling of where an address leads, with links followed and without a login,
   * whether or not anything is there. A storage whose files have one address each returns nothing.
   */
  default Optional<String> realAddress(String address) throws IOException {
    return Optional.empty();
  }

  /** Returns how a cluster writes here. It opens nothing. Without it, Spark refuses an output. */
  default Optional<SharedStaging> sharedStaging() {
    return Optional.empty();
  }

  /**
   * Returns the storage to use for an address that a file names, and for all below it. It may look
   * up {@linkplain Surroundings#connectionFor the user's connection}, but opens nothing.
   */
  default Storage at(Location address, Surroundings surroundings) {
    return this;
  }

  /** Returns the server that an address leads to, as the user is asked about it. */
  default String serverOf(String address) {
    return Location.withoutSecrets(address).replaceFirst("(?s)(://[^/]*).*", "$1");
  }

  /** Returns the storage to use for an input with some settings, if they mean anything here. */
  default Storage with(Http settings) {
    return this;
  }

  /**
   * Returns whether a run reads each file once and whole, with no {@link #stat} before and so with
   * no version. That suits a server which may answer each request differently.
   */
  default boolean prefersDownload() {
    return false;
  }
}
