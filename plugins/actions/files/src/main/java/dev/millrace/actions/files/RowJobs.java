package dev.millrace.actions.files;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Absence;
import dev.millrace.api.Refusal;
import dev.millrace.api.call.RowSet;
import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Field;
import dev.millrace.api.file.FileSelection;
import dev.millrace.api.file.Location;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Argument;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Makes a job of each row that an earlier action has handed on.
 *
 * @param whole has the settings that no field gives
 * @param folder where relative paths start
 */
record RowJobs(FileJob whole, RowSet rows, Path folder) {
  /** Refuses a field that the rows lack, if that can be told yet. */
  void check() {
    try {
      Map<String, Integer> unused = columns();
    } catch (Absence leftToTheRun) {
      // The fields are not known.
    }
  }

  private Map<String, Integer> columns() {
    Map<String, Integer> columns = new HashMap<>();
    if (!rows.equals(RowSet.NONE)) {
      Map<String, String> fields = whole.settings().fields();
      fields.forEach((setting, name) -> columns.put(setting, Field.indexIn(rows.fields(), name)));
    }
    return columns;
  }

  /** Returns them all, so that a bad row is found before a file is touched. */
  List<FileJob> read() throws IOException {
    Map<String, Integer> columns = columns();
    List<FileJob> jobs = new ArrayList<>();
    int number = 0;
    RowSet.Reader reader = rows.read();
    for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
      for (int row = 0; row < batch.size(); row++) {
        number++;
        Map<String, String> values = new HashMap<>();
        for (Map.Entry<String, Integer> each : columns.entrySet()) {
          Object value = batch.column(each.getValue()).get(row);
          if (value != null) {
            values.put(each.getKey(), batch.column(each.getValue()).type().print(value));
          }
        }
        try {
          if (values.containsKey(whole.verb().word())) {
            jobs.add(job(number, values));
          }
        } catch (Refusal e) {
          throw new Failure("row " + number + ": " + e.getMessage(), e);
        }
      }
    }
    Placing.Existing existing = whole.placing().existing();
    return whole.is(FileJob.Verb.ZIP) && existing == Placing.Existing.COMPARE
        ? byArchive(jobs)
        : jobs;
  }

  /** Joins the jobs that make one archive, since each would replace that of the one before. */
  private static List<FileJob> byArchive(List<FileJob> jobs) {
    Map<String, List<FileJob>> groups = new LinkedHashMap<>();
    for (FileJob job : jobs) {
      Location to = requireNonNull(job.to());
      String archive =
          to.isAddress() ? to.text() : to.path().toAbsolutePath().normalize().toString();
      List<FileJob> group = groups.computeIfAbsent(archive, absent -> new ArrayList<>());
      group.add(job);
      if (!Objects.equals(job.pick(), group.get(0).pick())) {
        throw new Failure(
            "row %s: an earlier row picks by other names for %s; set existing: append, or give each its own archive"
                .formatted(job.number(), to.name()));
      }
    }
    List<FileJob> joined = new ArrayList<>();
    for (List<FileJob> group : groups.values()) {
      FileJob first = group.get(0);
      List<Location> sources = group.stream().flatMap(job -> job.sources().stream()).toList();
      joined.add(first.on(first.number(), sources, first.to(), first.pick()));
    }
    return joined;
  }

  private FileJob job(int number, Map<String, String> values) {
    FileSelection pick = whole.pick();
    return whole.on(
        number,
        List.of(location(whole.verb().word(), values)),
        whole.settings().fields().containsKey("to") ? location("to", values) : whole.to(),
        pick == null
            ? null
            : new FileSelection(
                regex(values.get("names"), pick.names()),
                regex(values.get("except"), pick.except()),
                pick.subfolders()));
  }

  private Location location(String setting, Map<String, String> values) {
    String text = values.getOrDefault(setting, "");
    if (text.isBlank()) {
      throw new Refusal(
          "the field for \"" + setting + "\" is empty; filter such rows out, or give it a value");
    }
    return new Location(text, folder, Location.Wildcards.LITERAL);
  }

  private @Nullable Argument regex(@Nullable String value, @Nullable Argument otherwise) {
    return value == null ? otherwise : new Argument(value, folder);
  }
}
