package dev.millrace.libraries.parquet.reading;

import dev.millrace.api.file.InputFile;
import dev.millrace.api.file.RemoteFile;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Reads footers for planning and for all copies, which mostly ask for the same one in turn. It
 * reads the bytes of a local file each time, in case it has changed, but does not parse them again.
 */
final class Footers {
  private static final int MOST_KEPT_BYTES = 8 << 20;

  private record Parsed(ParquetFooter.Stored stored, ParquetFooter footer) {}

  private final Map<RemoteFile, ParquetFooter.Stored> fetched = new ConcurrentHashMap<>();
  private final AtomicLong fetchedBytes = new AtomicLong();
  private volatile @Nullable Parsed last;

  ParquetFooter of(InputFile file) throws IOException {
    ParquetFooter.Stored stored = stored(file);
    Parsed known = last;
    if (known != null && known.stored().isSameAs(stored)) {
      return known.footer();
    }
    ParquetFooter footer = stored.parse();
    last = stored.bytes().length <= MOST_KEPT_BYTES ? new Parsed(stored, footer) : null;
    return footer;
  }

  private ParquetFooter.Stored stored(InputFile file) throws IOException {
    RemoteFile remote = file.remote().orElse(null);
    if (remote == null) {
      return ParquetFooter.Stored.read(file);
    }
    ParquetFooter.Stored stored = fetched.get(remote);
    if (stored == null) {
      stored = ParquetFooter.Stored.read(file);
      if (fetchedBytes.addAndGet(stored.bytes().length) <= MOST_KEPT_BYTES) {
        fetched.put(remote, stored);
      }
    }
    return stored;
  }
}
