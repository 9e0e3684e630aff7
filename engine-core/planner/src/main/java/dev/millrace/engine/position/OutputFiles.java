package dev.millrace.engine.position;

import dev.millrace.api.file.Location;
import dev.millrace.engine.plan.PlannedOutput;
import dev.millrace.engine.plan.PlannedTransform;
import dev.millrace.engine.position.PositionHeader.Line;
import dev.millrace.engine.settings.Secrets;
import dev.millrace.engine.yaml.Problems;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The files that get a source's rows. */
final class OutputFiles {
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

  /** Returns why this run may not replace a file of rejects that the last has written. */
  Optional<String> doubtAfter(PositionHeader then) {
    return rejects.stream()
        .filter(each -> then.all(Line.REJECTS).contains(hash(each.file())))
        .filter(each -> mayExist(each.file()))
        .map(each -> loss(each) + ". To do without them, run `millrace state` with --accept")
        .findFirst();
  }

  private static boolean mayExist(Location files) {
    try {
      return files.isAddress() || !files.archive().matches().isEmpty();
    } catch (IOException unreadable) {
      return true;
    }
  }

  /** Tells the next run of them. Rejects that the user has given up are left out. */
  void addTo(PositionHeader header, boolean isAccepted) {
    appended.forEach(name -> header.add(Line.APPENDED, name));
    rejects.forEach(each -> header.add(Line.REJECTS, isAccepted ? null : hash(each.file())));
  }
}
