package dev.millrace.actions.files;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.file.Location;
import dev.millrace.api.file.Storage;
import dev.millrace.api.run.Failure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Names the targets of one attempt, as {@code rename} and {@code existing} ask. */
final class TargetNames {
  private static final Pattern PART = Pattern.compile("\\{(folder|name|stem|extension|archive)}");

  private final FileJob job;
  private final Location to;
  private final Storage storage;
  private final Set<String> given = new HashSet<>();

  TargetNames(FileJob job, Location to, Storage storage) {
    this.job = job;
    this.to = to;
    this.storage = storage;
  }

  /** Returns where a path goes below {@code to}, given the name of any archive that holds it. */
  String renamed(String path, String archive) {
    String template = job.placing().rename();
    if (template == null) {
      return path;
    }
    String name = path.substring(path.lastIndexOf('/') + 1);
    Map<String, String> parts =
        Map.of(
            "folder", path.substring(0, path.length() - name.length()),
            "name", name,
            "stem", stem(name),
            "extension", name.substring(stem(name).length()),
            "archive", stem(archive));
    String renamed =
        PART.matcher(template)
            .replaceAll(part -> Matcher.quoteReplacement(requireNonNull(parts.get(part.group(1)))));
    if (Stream.of(renamed.split("[/\\\\]", -1)).anyMatch(List.of("", ".", "..")::contains)) {
      throw new Failure(
          "rename turns %s into %s, which is no name below \"to\""
              .formatted(Failure.quote(path), Failure.quote(renamed)));
    }
    return renamed;
  }

  private static String stem(String path) {
    int dot = path.lastIndexOf('.');
    return dot > path.lastIndexOf('/') ? path.substring(0, dot) : path;
  }

  /** Returns the address of a path below {@code to}. */
  String inside(String path) {
    return to.isAddress()
        ? to.text().replaceFirst("/*$", "/") + path
        : to.path().resolve(path).toString();
  }

  /** Returns the address of {@code to} itself, renamed. */
  String itself() {
    int name = to.address().lastIndexOf('/') + 1;
    return to.address().substring(0, name) + renamed(to.address().substring(name), "");
  }

  /** Returns the address to write in place of the one that is wanted, or nothing to skip it. */
  Optional<String> claim(String wanted) throws IOException {
    Placing.Existing existing = job.placing().existing();
    if (existing == Placing.Existing.COMPARE
        || existing == Placing.Existing.APPEND
        || isFree(wanted)) {
      return Optional.of(wanted);
    } else if (existing == Placing.Existing.SKIP) {
      return Optional.empty();
    } else if (existing == Placing.Existing.FAIL) {
      throw new Failure(Location.withoutSecrets(wanted) + " is there already");
    }
    String stem = stem(wanted);
    for (int number = 2; ; number++) {
      String other = stem + "_" + number + wanted.substring(stem.length());
      if (isFree(other)) {
        return Optional.of(other);
      }
    }
  }

  private boolean isFree(String address) throws IOException {
    return given.add(address) && storage.stat(address).isEmpty();
  }

  /** Returns an address that it has given as a location. */
  static Location exactly(String address) {
    return new Location(address, Path.of(""), Location.Wildcards.LITERAL);
  }
}
