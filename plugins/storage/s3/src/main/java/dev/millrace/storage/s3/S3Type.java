package dev.millrace.storage.s3;

import dev.millrace.api.ConnectionType;
import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Surroundings;
import dev.millrace.api.settings.Doc;
import java.io.IOException;

/** Tries a named connection to a bucket, by listing its folder. */
@Doc("A bucket of Amazon S3, or of a server like it.")
@ExtensionOf(point = ConnectionType.class, name = "s3")
public final class S3Type implements ConnectionType<S3Connection> {
  @Override
  public Class<S3Connection> settings() {
    return S3Connection.class;
  }

  @Override
  public boolean takes(String url) {
    return url.matches("(?is)s3://.*");
  }

  @Override
  public String test(S3Connection connection, Surroundings surroundings) throws IOException {
    int found = new S3Storage(connection).list(connection.url().replaceFirst("/?$", "/")).size();
    return "Connected. Files and folders there: " + found + ".";
  }
}
