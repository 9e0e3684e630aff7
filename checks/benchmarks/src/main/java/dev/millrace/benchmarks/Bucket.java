package dev.millrace.benchmarks;

import static java.util.stream.Collectors.joining;

import dev.millrace.fixtures.storage.S3Server;
import dev.millrace.fixtures.storage.TcpRelay;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An S3 server on loopback that holds a pipeline's input files. */
final class Bucket implements AutoCloseable {
  static final List<Program> DOWNLOADERS =
      List.of(Program.AFTER_SDK, Program.AFTER_AWS, Program.AFTER_CURL);

  private static final Pattern INPUT = Pattern.compile("\\$\\{DATA}/([\\w.]+)");
  private static final double MOST_FETCHED = 0.35;

  private final S3Server server = new S3Server();
  private final TcpRelay counter = new TcpRelay(server.port());
  private final String address = server.newBucket();
  private final List<String> names;
  private long bytes;

  Bucket(Path pipeline, Path data) throws IOException {
    names = INPUT.matcher(Files.readString(pipeline)).results().map(name -> name.group(1)).toList();
    for (String name : names) {
      server.put(address + name, data.resolve(name));
      bytes += Files.size(data.resolve(name));
    }
  }

  /** Returns what stands for the folder of the files. */
  String folder() {
    return address.substring(0, address.length() - 1);
  }

  /** Returns the variables that lead to it. Counting the bytes takes time. */
  Map<String, String> environment(boolean counted) {
    return S3Server.environment(counted ? counter.port() : server.port());
  }

  /**
   * Holds a run from S3 against S3 clients that download the files first; the AWS CLI must be on
   * the PATH. Curl signs nothing, so it only shows what the bytes alone cost.
   */
  static List<Target> againstDownloads() {
    boolean hasAws =
        Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
            .anyMatch(folder -> Files.isExecutable(Path.of(folder, "aws")));
    Target sdk = Target.atMost(1, Program.FROM_S3, Program.AFTER_SDK);
    Target curl = Target.beside(Program.FROM_S3, Program.AFTER_CURL);
    return hasAws
        ? List.of(sdk, Target.atMost(1, Program.FROM_S3, Program.AFTER_AWS), curl)
        : List.of(sdk, curl);
  }

  /** Returns a downloader's command, for a shell with the folder in $0 and the launcher in $1. */
  String download(Program downloader) {
    if (downloader.equals(Program.AFTER_SDK)) {
      return "\"$1\" run ../workloads/download.yaml -p DATA=" + folder() + " -p \"OUT=$0\"";
    } else if (downloader.equals(Program.AFTER_AWS)) {
      // Before 2.13 it ignores AWS_ENDPOINT_URL, and would go to Amazon.
      return "no_proxy='*' aws --endpoint-url %s s3 cp --only-show-errors --recursive %s \"$0\""
          .formatted(server.endpoint(), address);
    }
    return names.stream()
        .map(
            name ->
                "curl -sSf --noproxy '*' -o \"$0\"/%s %s"
                    .formatted(name, server.unsignedUrl(address + name)))
        .collect(joining(" && "));
  }

  void deleteCopiesIn(Path folder) throws IOException {
    for (String name : names) {
      Files.deleteIfExists(folder.resolve(name));
    }
  }

  /** Says how much of the files each of so many counted runs has fetched. */
  String verdict(int runs) {
    double share = (double) counter.bytesToClient() / runs / (double) bytes;
    return String.format(
        Locale.ROOT,
        "a run fetches %.2f of the files' size; target: at most %.2f; %s",
        share,
        MOST_FETCHED,
        share <= MOST_FETCHED ? "met" : "MISSED");
  }

  @Override
  public void close() throws IOException {
    try (server) {
      counter.close();
    }
  }
}
