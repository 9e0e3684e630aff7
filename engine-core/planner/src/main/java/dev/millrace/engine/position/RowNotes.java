package dev.millrace.engine.position;

import dev.millrace.api.Input;
import dev.millrace.api.file.Location;
import dev.millrace.api.lineage.LineageNotes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a transform that may follow an incremental source says that it does with its rows. */
final class RowNotes implements LineageNotes {
  final Map<Input, List<String>> deciding = new HashMap<>();
  final Set<String> written = new HashSet<>();
  final Set<Input> kept = new HashSet<>();
  boolean hides;
  @Nullable Location appendedFile;
  @Nullable Location replacedFile;

  /** The same, or a glob of which only some files are replaced. */
  @Nullable Location overwritten;

  @Override
  public void decidesRows(Input input, Collection<String> fields) {
    deciding.computeIfAbsent(input, absent -> new ArrayList<>()).addAll(fields);
  }

  @Override
  public void keepsRows(Input input) {
    kept.add(input);
  }

  @Override
  public void writesTo(Location files, boolean replaces) {
    appendedFile = replaces ? null : files;
    replacedFile = replaces ? files : null;
    overwritten = replacedFile;
  }

  @Override
  public void replacesSomeOf(Location files) {
    writesTo(files, false);
    overwritten = files;
  }

  @Override
  public void fills(String column, String field) {
    written.add(field);
  }

  @Override
  public void fillsFrom(String column, Collection<String> fields) {
    written.addAll(fields);
  }

  @Override
  public void hides(String how, Collection<String> fields) {
    hides = true;
  }
}
