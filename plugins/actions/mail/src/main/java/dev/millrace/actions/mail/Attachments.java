package dev.millrace.actions.mail;

import dev.millrace.api.Refusal;
import dev.millrace.api.Surroundings;
import dev.millrace.api.file.FileProblem;
import dev.millrace.api.file.Location;
import dev.millrace.api.file.Storage;
import dev.millrace.api.file.Storage.Entry;
import dev.millrace.api.run.Failure;
import jakarta.activation.DataSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Finds the files to attach, before anything is sent, and holds them to the limit. */
final class Attachments {
  private static final long MEGABYTE = 1_000_000;

  private record Source(Location location, Storage storage) {}

  private final List<Source> sources = new ArrayList<>();
  private final int maxMegabytes;

  Attachments(List<Location> locations, int maxMegabytes, Surroundings surroundings) {
    this.maxMegabytes = maxMegabytes;
    for (Location location : locations) {
      if (location.isStandardStream()) {
        throw new Refusal("attach", "standard input cannot be attached; name a file");
      } else if (location.wildcards() == Location.Wildcards.WIDENED) {
        throw new Refusal(
            "attach",
            "will not attach %s: a parameter beside the * is empty; if that is meant, make the * part of its value"
                .formatted(location.name()));
      }
      sources.add(new Source(location, surroundings.storage(location)));
    }
  }

  /** Returns the files, or with a name for it, the one archive that holds them. */
  List<? extends DataSource> find(@Nullable String zip) {
    AtomicLong total = new AtomicLong();
    LongConsumer count = bytes -> checkLimit(total.addAndGet(bytes));
    if (zip == null) {
      return files(count);
    }
    List<Attachment> files = files(bytes -> {});
    return files.isEmpty() ? files : List.of(new ZippedAttachments(zip, files, count));
  }

  private List<Attachment> files(LongConsumer count) {
    Map<String, Attachment> found = new LinkedHashMap<>();
    for (Source source : sources) {
      for (Entry file : matches(source)) {
        Attachment attachment = new Attachment(source.storage(), file, count);
        if (found.putIfAbsent(file.address(), attachment) == null && attachment.isSized()) {
          count.accept(file.size());
        }
      }
    }
    return List.copyOf(found.values());
  }

  private static List<Entry> matches(Source source) {
    Location location = source.location();
    try {
      List<Entry> files = location.matches(source.storage());
      if (files.isEmpty()) {
        throw new FileProblem(location.isGlob() ? "no file matches" : "there is no such file");
      } else if (files.get(0).isFolder()) {
        throw new FileProblem("it is a folder; name a file, or a glob such as *.csv in it");
      }
      return files;
    } catch (IOException e) {
      throw new Failure("cannot attach " + location.name() + ": " + FileProblem.reason(e), e);
    }
  }

  private void checkLimit(long bytes) {
    if (bytes > maxMegabytes * MEGABYTE) {
      throw new Failure(
          "the attachments pass the limit of %s MB; if the server takes more, raise max-megabytes"
              .formatted(maxMegabytes));
    }
  }
}
