package dev.millrace.profile;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.profile.Profiler;
import dev.millrace.api.profile.TableProfile;
import dev.millrace.api.profile.TypeGuesser;
import dev.millrace.api.settings.Doc;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps a tally for each column. */
@ExtensionOf(point = Profiler.class, name = Profiler.NAME)
@Doc("Counts what each column holds, for the command profile.")
public final class ColumnsProfiler implements Profiler {
  @Override
  public Pass start(
      List<Field> fields,
      Map<String, Object> settings,
      int commonest,
      @Nullable TypeGuesser guesser) {
    TallySetup setup = TallySetup.of(fields.size(), settings);
    Cursor cursor = new Cursor();
    int guessed = guesser == null ? 0 : guesser.width();
    List<UntypedColumn> untyped =
        fields.stream()
            .limit(guessed)
            .map(field -> new UntypedColumn(field, setup, commonest))
            .toList();
    List<ColumnTally> typed =
        fields.stream()
            .skip(guessed)
            .map(field -> new ColumnTally(field, setup, commonest))
            .toList();
    return new Pass() {
      @Override
      public void add(Batch batch, @Nullable Column files, @Nullable Column lines) {
        cursor.enter(batch.size(), files, lines);
        for (int i = 0; guesser != null && i < guessed; i++) {
          Column text = batch.column(i).as(Type.TEXT);
          untyped.get(i).add(text, guesser.add(i, text, cursor::place), cursor);
        }
        for (int i = 0; i < typed.size(); i++) {
          typed.get(i).add(batch.column(guessed + i), cursor, null);
        }
      }

      @Override
      public TableProfile finish() {
        List<ColumnTally> tallies = new ArrayList<>();
        for (Field field : guesser == null ? List.<Field>of() : guesser.fields()) {
          tallies.add(untyped.get(tallies.size()).settle(field));
        }
        tallies.addAll(typed);
        return new TableProfile(
            cursor.rows(),
            tallies.stream().map(tally -> tally.profile(cursor.rows())).toList(),
            new Suggester(tallies, setup.given()).suggest());
      }
    };
  }
}
