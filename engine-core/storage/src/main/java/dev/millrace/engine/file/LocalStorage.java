package dev.millrace.engine.file;

import dev.millrace.api.file.InputFile;
import dev.millrace.api.file.StagedOutput;
import dev.millrace.api.file.Staging;
import dev.millrace.api.file.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** This machine's disks. An address is a path, and links are followed. */
public final class LocalStorage implements Storage {
  public static final Storage INSTANCE = new LocalStorage(FileSystems.getDefault());

  private final FileSystem system;

  LocalStorage(FileSystem system) {
    this.system = system;
  }

  @Override
  public Optional<Entry> stat(String address) throws IOException {
    return stat(address, system.getPath(address));
  }

  /** Takes the path too, since one that a search has found may have bytes that no text spells. */
  static Optional<Entry> stat(String address, Path path) throws IOException {
    try {
      BasicFileAttributes now = Files.readAttributes(path, BasicFileAttributes.class);
      Instant modified = now.lastModifiedTime().toInstant();
      if (now.isOther()) {
        return Optional.of(new Entry(address, false, -1, modified, ""));
      }
      // Without the file's key, since each node of a cluster has its own for a shared file.
      String version = now.size() + " " + modified.toEpochMilli();
      return Optional.of(new Entry(address, now.isDirectory(), now.size(), modified, version));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    }
  }

  /** Returns a file to read as it is when it is opened, through one channel for all its ranges. */
  InputFile whole(Entry file) {
    return new LocalFile(system.getPath(file.address()), OptionalLong.of(file.size()));
  }

  @Override
  public List<Entry> list(String folder) throws IOException {
    List<Entry> entries = new ArrayList<>();
    if (Files.isDirectory(system.getPath(folder))) {
      for (Path path : Staging.findPublished(system.getPath(folder), 1, any -> true)) {
        stat(folder + path.getFileName(), path).ifPresent(entries::add);
      }
    }
    return entries;
  }

  @Override
  public InputStream read(Entry file, long from, long length) throws IOException {
    FileChannel channel = FileChannel.open(system.getPath(file.address()));
    try {
      file.checkVersion(stat(file.address()).map(Entry::version).orElse(""));
      return Channels.newInputStream(from == 0 ? channel : channel.position(from));
    } catch (IOException e) {
      channel.close();
      throw e;
    }
  }

  @Override
  public boolean isWritable() {
    return true;
  }

  @Override
  public StagedOutput stage(String address, boolean append) throws IOException {
    return new StagedFile(address, StagedFile.targetOf(system.getPath(address)), append);
  }

  @Override
  public void delete(String address) throws IOException {
    Files.deleteIfExists(system.getPath(address));
  }
}
