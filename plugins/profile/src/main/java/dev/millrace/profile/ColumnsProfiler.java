package dev.millrace.profile;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.Field;
import dev.millrace.api.profile.ColumnCandidate;
import dev.millrace.api.profile.Profiler;
import dev.millrace.api.profile.TableProfile;
import dev.millrace.api.settings.Doc;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps a tally for each column. */
@ExtensionOf(point = Profiler.class, name = Profiler.NAME)
@Doc("Counts what each column holds, for the command profile.")
public final class ColumnsProfiler implements Profiler {
  @Override
  public Pass start(Map<String, Object> settings, int commonest) {
    return new Counting(TallySetup.of(settings), commonest);
  }

  private static final class Counting implements Pass {
    private final TallySetup setup;
    private final int commonest;
    private final Cursor cursor = new Cursor();
    private final Map<Object, CandidateTally> tallies = new HashMap<>();
    private final Set<Object> fieldKeys = new HashSet<>();
    private final Set<Object> allKeys = new HashSet<>();

    Counting(TallySetup setup, int commonest) {
      this.setup = setup;
      this.commonest = commonest;
    }

    @Override
    public void add(
        int rows, List<ColumnCandidate> columns, @Nullable Column files, @Nullable Column lines) {
      cursor.enter(rows, files, lines);
      boolean changed = false;
      for (ColumnCandidate column : columns) {
        changed |= allKeys.add(column.key());
        changed |= column.isField() ? fieldKeys.add(column.key()) : fieldKeys.remove(column.key());
      }
      if (changed) {
        tallies.forEach((key, tally) -> tally.limit(setupOf(key)));
      }
      for (ColumnCandidate column : columns) {
        tallies
            .computeIfAbsent(column.key(), key -> new CandidateTally(setupOf(key), commonest))
            .add(column, cursor);
      }
    }

    /** The fields share the memory. The others, which seldom become one, share half as much. */
    private TallySetup setupOf(Object key) {
      return setup.forColumns(fieldKeys.contains(key) ? fieldKeys.size() : 2 * allKeys.size());
    }

    @Override
    public TableProfile finish(List<Field> fields, List<?> keys) {
      TallySetup last = setup.forColumns(fields.size());
      List<ColumnTally> settled = new ArrayList<>();
      for (Field field : fields) {
        CandidateTally tally =
            tallies.computeIfAbsent(
                keys.get(settled.size()), noRows -> new CandidateTally(last, commonest));
        tally.limit(last);
        settled.add(tally.as(field));
      }
      return new TableProfile(
          cursor.rows(),
          settled.stream().map(tally -> tally.profile(cursor.rows())).toList(),
          new Suggester(settled, setup.given()).suggest());
    }
  }
}
