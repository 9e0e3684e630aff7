package dev.millrace.transforms.excelfill;

import java.io.IOException;
import java.io.OutputStream;
import java.time.LocalDateTime;
import java.time.ZoneId;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;

/** A zip file whose bytes do not depend on the clock. */
final class TimelessZip extends ZipArchiveOutputStream {
  private static final LocalDateTime ENTRY_TIME = LocalDateTime.of(2000, 1, 1, 12, 0);

  TimelessZip(OutputStream out) {
    super(out);
  }

  @Override
  public void putArchiveEntry(ZipArchiveEntry entry) throws IOException {
    ZipArchiveEntry plain = new ZipArchiveEntry(entry.getName());
    // A zip file holds local times, so the machine's zone cancels out.
    plain.setTime(ENTRY_TIME.atZone(ZoneId.systemDefault()).toInstant().toEpochMilli());
    super.putArchiveEntry(plain);
  }
}
