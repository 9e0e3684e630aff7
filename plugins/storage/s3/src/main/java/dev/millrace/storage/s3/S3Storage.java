package dev.millrace.storage.s3;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Surroundings;
import dev.millrace.api.file.FileProblem;
import dev.millrace.api.file.Location;
import dev.millrace.api.file.SharedStaging;
import dev.millrace.api.file.StagedOutput;
import dev.millrace.api.file.Storage;
import dev.millrace.api.run.Transaction;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.sync.RequestBody;

/** The objects of Amazon S3, or of a server that speaks its protocol. */
@ExtensionOf(point = Storage.class, name = "s3")
public final class S3Storage implements Storage {
  private final Client client;
  private final @Nullable String endpoint;

  public S3Storage() {
    this(S3Connection.USUAL);
  }

  S3Storage(S3Connection connection) {
    client = Client.of(connection);
    endpoint = connection.endpoint();
  }

  @Override
  public String serverOf(String address) {
    String bucket = Storage.super.serverOf(address);
    return endpoint == null ? bucket : bucket + " at " + Storage.super.serverOf(endpoint);
  }

  @Override
  public Storage at(Location address, Surroundings surroundings) {
    return new S3Storage(
        surroundings.connectionFor(address, S3Connection.class).orElse(S3Connection.USUAL));
  }

  @Override
  public Optional<Entry> stat(String address) throws IOException {
    S3Address at = S3Address.of(address);
    return Background.call(() -> new Bucket(client, at).stat(address, at));
  }

  @Override
  public List<Entry> list(String folder) throws IOException {
    S3Address at = S3Address.of(folder);
    return Background.call(() -> new Bucket(client, at).list(folder, at.prefix()));
  }

  @Override
  public InputStream read(Entry file, long from, long length) throws IOException {
    return new ParallelDownload(client, file, from, length);
  }

  @Override
  public boolean isWritable() {
    return true;
  }

  @Override
  public StagedOutput stage(String address, boolean append) throws IOException {
    return stage(address, append, null);
  }

  StagedOutput stage(String address, boolean append, @Nullable StagingPlace place)
      throws IOException {
    S3Address at = S3Address.of(address);
    Entry old = append ? stat(address).orElse(null) : null;
    if (at.isFolder() || (old != null && old.isFolder())) {
      throw new FileProblem("it is a folder");
    } else if (old != null && old.version().isEmpty()) {
      throw new FileProblem("the server gives no ETag, without which it is not safe to append");
    }
    String condition = !append ? Upload.ANY : old == null ? Upload.ABSENT : old.version();
    StagedOutput file = new UploadOutput(address, append, new Upload(client, at, condition, place));
    if (old != null) {
      try (InputStream content = read(old, 0, old.size())) {
        content.transferTo(file);
      } catch (IOException e) {
        file.abort();
        throw e;
      }
    }
    return file;
  }

  @Override
  public void delete(String address) throws IOException {
    S3Address at = S3Address.of(address);
    if (at.isFolder()) {
      throw new FileProblem("it is a folder");
    }
    Background.call(
        () -> client.sdk().deleteObject(request -> request.bucket(at.bucket()).key(at.key())));
  }

  /** An empty object whose key ends in a slash stands for a folder, as in S3's console. */
  @Override
  public void makeFolder(String address) throws IOException {
    S3Address at = S3Address.of(address);
    if (!at.prefix().isEmpty()) {
      Background.call(
          () ->
              client
                  .sdk()
                  .putObject(
                      request -> request.bucket(at.bucket()).key(at.prefix()),
                      RequestBody.empty()));
    }
  }

  @Override
  public void deleteFolder(String address) throws IOException {
    S3Address at = S3Address.of(address);
    if (!at.prefix().isEmpty()) {
      Background.call(
          () -> client.sdk().deleteObject(request -> request.bucket(at.bucket()).key(at.prefix())));
    }
  }

  @Override
  public Optional<SharedStaging> sharedStaging() {
    return Optional.of(
        new SharedStaging() {
          @Override
          public String open(String folder) throws IOException {
            return StagingPlace.open(client, folder);
          }

          @Override
          public StagedOutput stage(String place, String address, boolean append)
              throws IOException {
            return S3Storage.this.stage(address, append, new StagingPlace(client, place));
          }

          @Override
          public Transaction takeOver(String place, String address, String receipt)
              throws IOException {
            return Upload.takeOver(client, S3Address.of(address), receipt);
          }

          @Override
          public void close(String place) throws IOException {
            new StagingPlace(client, place).close();
          }
        });
  }
}
