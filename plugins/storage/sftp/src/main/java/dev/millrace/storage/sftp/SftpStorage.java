package dev.millrace.storage.sftp;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Surroundings;
import dev.millrace.api.file.FileProblem;
import dev.millrace.api.file.Location;
import dev.millrace.api.file.SharedStaging;
import dev.millrace.api.file.StagedOutput;
import dev.millrace.api.file.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The files on SFTP servers. */
@ExtensionOf(point = Storage.class, name = "sftp")
public final class SftpStorage implements Storage {
  private final Path home;
  private final Clock clock;

  /** The login for all its addresses, if {@link #at} has settled one. */
  private final @Nullable Login login;

  public SftpStorage() {
    this(Login.usualHome(), Clock.systemUTC(), null);
  }

  SftpStorage(Path home, Clock clock, @Nullable Login login) {
    this.home = home;
    this.clock = clock;
    this.login = login;
  }

  @Override
  public Storage at(Location address, Surroundings surroundings) {
    SftpConnection named =
        surroundings.connectionFor(address, SftpConnection.class).orElse(SftpConnection.NONE);
    return new SftpStorage(home, clock, Login.of(SftpAddress.of(address.text()), named, home));
  }

  private Login login(String address) {
    return login != null ? login : Login.of(SftpAddress.of(address), SftpConnection.NONE, home);
  }

  private Server server(String address) {
    return Server.of(login(address));
  }

  @Override
  public Optional<Entry> stat(String address) throws IOException {
    return server(address).call(requests -> new Entries(requests).stat(address));
  }

  @Override
  public List<Entry> list(String folder) throws IOException {
    return server(folder).call(requests -> new Entries(requests).list(folder));
  }

  @Override
  public Optional<String> realAddress(String address) throws IOException {
    SftpAddress parts = SftpAddress.of(address);
    String path = server(address).call(requests -> requests.realPath(parts.path()));
    return Optional.of(
        "sftp://"
            + parts.host()
            + ":"
            + parts.port()
            + SftpAddress.child("/", path.replaceFirst("^/", "")));
  }

  @Override
  public InputStream read(Entry file, long from, long length) throws IOException {
    return new Download(server(file.address()), file, from, length, clock);
  }

  @Override
  public boolean isWritable() {
    return true;
  }

  @Override
  public StagedOutput stage(String address, boolean append) throws IOException {
    return SftpOutput.start(server(address), address, append, null, clock);
  }

  @Override
  public Optional<SharedStaging> sharedStaging() {
    return Optional.of(new SftpStaging(this::server, clock));
  }

  @Override
  public void delete(String address) throws IOException {
    server(address).run(requests -> requests.remove(SftpAddress.pathOf(address)));
  }

  @Override
  public void makeFolder(String address) throws IOException {
    server(address).run(requests -> makeFolder(requests, SftpAddress.pathOf(address)));
  }

  private static void makeFolder(Requests requests, String path) throws IOException {
    if (requests.stat(path) == null && !SftpAddress.parent(path).equals(path)) {
      makeFolder(requests, SftpAddress.parent(path));
      requests.makeFolder(path);
    }
  }

  @Override
  public void deleteFolder(String address) throws IOException {
    if (!server(address).call(requests -> requests.removeFolder(SftpAddress.pathOf(address)))) {
      throw new FileProblem("the folder is not empty, or may not be deleted");
    }
  }

  @Override
  public boolean move(Entry file, String address) throws IOException {
    SftpAddress from = SftpAddress.of(file.address());
    SftpAddress to = SftpAddress.of(address);
    if (!from.root().equals(to.root()) || !Objects.equals(from.user(), to.user())) {
      return false;
    }
    Server server = server(address);
    Rename rename = new Rename(server, from.path(), to.path(), file.size());
    try {
      // Another connection may have found the file, and see other folders under the same paths.
      if (!stat(file.address()).map(Entry::version).orElse("").equals(file.version())) {
        return false;
      }
      rename.run();
      return true;
    } catch (IOException e) {
      try {
        server.cleanUp(
            requests -> {
              rename.undo(requests);
              server.folders().takeBack(requests, SftpAddress.parent(to.path()));
            });
      } catch (IOException leftOver) {
        e.addSuppressed(leftOver);
      }
      if (e instanceof FileSystemException) {
        // As between two of the server's disks.
        return false;
      }
      throw e;
    }
  }
}
