package dev.millrace.engine.position;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.file.Location;
import dev.millrace.engine.plan.PlannedOutput;
import dev.millrace.engine.plan.PlannedTransform;
import dev.millrace.engine.position.PositionHeader.Line;
import dev.millrace.engine.settings.Secrets;
import dev.millrace.engine.yaml.Problems;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The files that get a source's rows. */
final class OutputFiles {
  private static final int MOST_ADDRESSES = 1000;
  private static final int LONGEST_HEADER = 64 * 1024;

  private record Rejects(PlannedTransform output, Location file, boolean mayVary) {}

  /** Hashes of the names of those that would hold a row twice. */
  final Set<String> appended = new TreeSet<>();

  /** Those that get only rejected rows, and are replaced. */
  private final List<Rejects> rejects = new ArrayList<>();

  private String source = "";
  private boolean any;

  /** Stands for none. */
  OutputFiles() {}

  OutputFiles(PositionWiring wiring) {
    source = wiring.source();
    Set<String> getsGoodRows = new HashSet<>(Set.of(source));
    for (PlannedTransform each : wiring.downstream()) {
      any |= each.effects().writesFiles();
      RowNotes notes = wiring.notesOf(each);
      if (notes.appendedFile != null) {
        appended.add(hash(notes.appendedFile));
      }
      if (each.hops().stream()
          .anyMatch(
              hop ->
                  getsGoodRows.contains(hop.from().transform())
                      && !hop.from().name().equals(PlannedOutput.ERRORS))) {
        getsGoodRows.add(each.name());
      } else if (notes.overwritten != null && !notes.overwritten.isStandardStream()) {
        boolean mayVary =
            wiring.notes().settingsOf(each.name()).stream()
                .flatMap(settings -> settings.with().scalars())
                .anyMatch(text -> !Secrets.namesIn(text.text()).isEmpty());
        rejects.add(new Rejects(each, notes.overwritten, mayVary));
      }
    }
  }

  private static String hash(Location file) {
    return PositionIdentity.hash(List.of(Location.withoutSecrets(file.text())));
  }

  boolean exist() {
    return any || areAppended();
  }

  boolean areAppended() {
    return !appended.isEmpty();
  }

  /** Returns whether one that is appended to has got the rows of a position. */
  boolean haveRowsOf(PositionHeader then) {
    return then.all(Line.APPENDED).stream().anyMatch(appended::contains);
  }

  /** Refuses a file of rejects that every run would replace. */
  void check(Problems problems) {
    for (Rejects each : rejects) {
      if (!each.mayVary()) {
        problems.add(each.output().place(), each.output().name() + ": " + loss(each));
      }
    }
  }

  private String loss(Rejects each) {
    return "%s is incremental and gives each row once, so replacing %s would lose the rejects of earlier runs for good; add append: true, or give the file another name in each run, with a parameter"
        .formatted(source, Location.withoutSecrets(each.file().text()));
  }

  /** Returns why this run may not replace a file of rejects. */
  Optional<String> doubtAfter(PositionSearch.Found found) {
    StoredPosition from = found.from();
    PositionHeader then = from == null ? new PositionHeader() : from.header();
    // After a reset, or once its table is dropped, the source gives its rejects again.
    if (!found.copies().isEmpty() && !then.has(Line.SUMMARY)) {
      return Optional.empty();
    }
    return rejects.stream()
        .filter(each -> !then.all(Line.FORGONE).contains(hash(each.file())))
        .filter(each -> mayHoldRows(each, then))
        .map(
            each ->
                loss(each)
                    + (each.file().isAddress() ? "" : ", or move it away")
                    + ". To do without them, run `millrace state` with --accept")
        .findFirst();
  }

  /** A run may have no right to read an address that it writes, so those go by their names. */
  private static boolean mayHoldRows(Rejects rejects, PositionHeader then) {
    if (rejects.file().isAddress()) {
      return then.all(Line.REJECTS).contains(hash(rejects.file()));
    }
    try {
      for (Path file : rejects.file().archive().matches()) {
        if (Files.size(file) > LONGEST_HEADER
            || (Files.isRegularFile(file) && !hasNoRows(file, rejects.output()))) {
          return true;
        }
      }
      return false;
    } catch (IOException unreadable) {
      return true;
    }
  }

  /** Knows only text: nothing, an empty JSON array, or a header alone. */
  private static boolean hasNoRows(Path file, PlannedTransform output) throws IOException {
    String text =
        new String(Files.readAllBytes(file), UTF_8).replace("\uFEFF", "").replace("\"", "");
    String header =
        output.primaryInput().fields().stream()
            .map(field -> Pattern.quote(field.name()))
            .collect(Collectors.joining("[,;|\t ]+"));
    return text.matches("|(\\[\\s*]|" + header + ")\r?\n?");
  }

  /** Tells the next run of them. */
  void addTo(PositionHeader header, PositionSearch.Found found, boolean isAccepted) {
    appended.forEach(name -> header.add(Line.APPENDED, name));
    StoredPosition from = found.from();
    Set<String> addresses = new LinkedHashSet<>();
    for (Rejects each : rejects) {
      // To accept another doubt is not to give up rejects.
      if (isAccepted && found.doubt() == null) {
        header.add(Line.FORGONE, hash(each.file()));
      } else if (!isAccepted && each.file().isAddress()) {
        addresses.add(hash(each.file()));
      }
    }
    if (from != null && header.has(Line.SUMMARY)) {
      addresses.addAll(from.header().all(Line.REJECTS));
    }
    addresses.stream().limit(MOST_ADDRESSES).forEach(name -> header.add(Line.REJECTS, name));
  }
}
