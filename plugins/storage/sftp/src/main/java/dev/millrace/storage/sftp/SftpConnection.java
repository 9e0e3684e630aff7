package dev.millrace.storage.sftp;

import dev.millrace.api.Refusal;
import dev.millrace.api.file.Location;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Secret;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A named connection whose {@code url} starts with {@code sftp://}. */
public record SftpConnection(
    @Doc("The server, or a folder on it, such as `sftp://files.example.com/in`.") Location url,
    @Doc("The user to log in as.") @Nullable String user,
    @Doc("That user's password.") @Nullable Secret password,
    @Doc("The file of a private key, or the key itself.") @Nullable Location key,
    @Doc("What unlocks the key.") @Nullable Secret passphrase,
    @Default("[]")
        @Doc("The server's public keys or their fingerprints, in place of `known-hosts`.")
        List<String> hostKey,
    @Doc("The file of the servers' keys.") @Nullable Location knownHosts,
    @Default("30s") @Doc("How long the server may stay silent.") Duration timeout,
    @Default("false") @Doc("Whether to allow the weak algorithms that an old server needs.")
        boolean legacyAlgorithms) {
  /** For an address that no connection covers. */
  static final SftpConnection NONE =
      new SftpConnection(
          new Location("", Path.of("")),
          null,
          null,
          null,
          null,
          List.of(),
          null,
          Duration.ofSeconds(30),
          false);

  public SftpConnection {
    if (timeout.toMillis() == 0) {
      throw new Refusal("timeout", "the timeout must be more than 0");
    } else if (!hostKey.isEmpty() && knownHosts != null) {
      throw new Refusal("host-key", "give host-key or known-hosts, but not both");
    } else if (!hostKey.stream().allMatch(HostKeys::isPin)) {
      throw new Refusal(
          "host-key",
          "host-key takes a fingerprint, as in SHA256:q3Vx0m..., or a public key, as in ssh-ed25519 AAAAC3...");
    }
  }

  @Override
  public String toString() {
    return url.name();
  }
}
