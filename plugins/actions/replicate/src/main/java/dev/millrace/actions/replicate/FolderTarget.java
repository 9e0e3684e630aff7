package dev.millrace.actions.replicate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.millrace.actions.replicate.SqlType.Family;
import dev.millrace.api.DataName;
import dev.millrace.api.Locks;
import dev.millrace.api.Refusal;
import dev.millrace.api.Surroundings;
import dev.millrace.api.call.RowStore;
import dev.millrace.api.data.BatchBuilder;
import dev.millrace.api.data.Field;
import dev.millrace.api.file.FileProblem;
import dev.millrace.api.file.Location;
import dev.millrace.api.file.SafeName;
import dev.millrace.api.file.StagedOutput;
import dev.millrace.api.file.Storage;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.databases.Database;
import dev.millrace.libraries.databases.Dialect;
import dev.millrace.libraries.databases.table.TableName;
import dev.millrace.libraries.parquet.Compression;
import dev.millrace.libraries.parquet.writing.PhysicalColumn;
import dev.millrace.libraries.parquet.writing.RowGroupWriter;
import dev.millrace.libraries.parquet.writing.StoredRows;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A folder that gets a Parquet file for each table. A file is replaced whole, or not at all. */
final class FolderTarget implements ReplicaTarget {
  private static final long BATCH_BYTES = 1 << 19;

  /** Most file systems take 255 bytes. */
  private static final int LONGEST_NAME = 200;

  private final Location folder;
  private final ReplicateAction.Settings settings;
  private final Storage storage;
  private final RowStore.Disk disk;
  private final Map<TableCopy, String> files = new HashMap<>();

  FolderTarget(Location folder, ReplicateAction.Settings settings, Surroundings planning) {
    this.folder = folder;
    this.settings = settings;
    storage = planning.storage(folder);
    disk = planning::spillFile;
    if (folder.isStandardStream() || folder.isInArchive() || !storage.isWritable()) {
      throw new Refusal("folder", folder.name() + " is no folder that can be written");
    }
  }

  @Override
  public Dialect.Kind kind() {
    return Dialect.Kind.OTHER;
  }

  @Override
  public DataName expectedName(TableCopy table) {
    return DataName.file(Location.withoutSecrets(addressOf(fileOf(table, false))));
  }

  @Override
  public void place(List<TableCopy> tables, Database source, Locks locks, Workers workers) {
    // Some disks ignore case, and how an accent is written.
    Collection<List<TableCopy>> alike =
        tables.stream()
            .collect(Collectors.groupingBy(table -> folded(fileOf(table, false))))
            .values();
    for (List<TableCopy> some : alike) {
      some.forEach(table -> files.put(table, fileOf(table, some.size() > 1)));
      for (TableCopy table : some) {
        if (Collections.frequency(files.values(), files.get(table)) > 1) {
          table.fail(
              new Failure("another table would have the same file; give one another name with as"));
        }
      }
    }
    locks.holdOnThisMachine("replicate " + addressOf(""), "in " + folder.name());
  }

  private static String folded(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
  }

  /** A table of another schema is in a folder of that name. */
  private static String fileOf(TableCopy table, boolean plainly) {
    TableName name = table.source.name();
    String own = safe(table.options.rename(name.name()), plainly) + ".parquet";
    return table.source.isHome() ? own : safe(requireNonNull(name.schema()), plainly) + "/" + own;
  }

  /** Plainly, it has a code for each capital, and for each byte beyond ASCII. */
  private static String safe(String name, boolean plainly) {
    String safe = SafeName.of(name);
    if (plainly) {
      HexFormat codes = HexFormat.of().withPrefix("%").withUpperCase();
      safe =
          Pattern.compile("%..|([A-Z]|\\P{ASCII})")
              .matcher(safe)
              .replaceAll(
                  each ->
                      each.group(1) == null
                          ? each.group()
                          : codes.formatHex(each.group().getBytes(UTF_8)));
    }
    return safe.getBytes(UTF_8).length <= LONGEST_NAME
        ? safe
        : safe.substring(0, safe.offsetByCodePoints(0, LONGEST_NAME / 5))
            + "~"
            + DatabaseTables.digest(name);
  }

  private String addressOf(String file) {
    return folder.address().replaceFirst("/*$", "/") + file;
  }

  @Override
  public Map<TableCopy, Object> places() {
    Map<TableCopy, Object> places = new HashMap<>();
    files.forEach((table, file) -> places.put(table, addressOf(file)));
    return places;
  }

  @Override
  public List<List<TableCopy>> group(List<TableCopy> tables) {
    return tables.stream().map(List::of).toList();
  }

  @Override
  public void load(List<TableCopy> group, SourceSnapshot source, Workers workers) {
    TableCopy table = group.get(0);
    String address = addressOf(requireNonNull(files.get(table)));
    String name = Location.withoutSecrets(address);
    try {
      if (table.filledFrom != null && storage.stat(address).isPresent()) {
        table.checkOverwriting();
      }
      write(table, source, address);
    } catch (IOException | UncheckedIOException | Failure e) {
      Workers.checkCancelled();
      Throwable cause = e instanceof UncheckedIOException ? e.getCause() : e;
      table.fail(
          cause instanceof IOException io && !(io instanceof FileProblem)
              ? new Failure("cannot write " + name + ": " + FileProblem.reason(io), io)
              : new Failure(String.valueOf(requireNonNull(cause).getMessage()), cause.getCause()));
    }
  }

  private void write(TableCopy table, SourceSnapshot source, String address) throws IOException {
    List<ColumnDefinition> own = table.definition().columns();
    List<ColumnDefinition> wanted =
        table.wanted(
            own.stream().map(each -> each.typed(NearestTypes.of(each.type(), kind()))).toList());
    List<ValueMapping> columns = new ArrayList<>();
    for (int at = 0; at < own.size(); at++) {
      columns.add(new ValueMapping(own.get(at), wanted.get(at).typed(stored(wanted.get(at)))));
    }
    table.noteTypes(wanted);
    RowMapping rows =
        new RowMapping(columns, table.definition().key(), Dialect.standard(), settings.badValues());
    StagedOutput file = storage.stage(address, false);
    boolean committed = false;
    try (file) {
      try {
        fill(file, table, source, rows);
        file.prepare();
        Workers.checkCancelled();
        file.commit();
        committed = true;
      } finally {
        if (!committed) {
          abort(file);
        }
      }
    }
    table.counts.put("written", table.read - rows.skipped());
    rows.report(table);
    table.written = DataName.file(Location.withoutSecrets(address));
  }

  /** Returns what a file makes of a type that the user has chosen. */
  private SqlType stored(ColumnDefinition column) {
    if (column.type().is(Family.OTHER)) {
      throw new Failure(
          "Parquet files have no type %s; use text, bigint, double, decimal(12,2), boolean, date, timestamp, timestamptz or blob"
              .formatted(column.type()));
    }
    return NearestTypes.of(column.type(), kind());
  }

  private static void abort(StagedOutput file) throws IOException {
    boolean interrupted = Thread.interrupted();
    try {
      file.abort();
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private void fill(StagedOutput file, TableCopy table, SourceSnapshot source, RowMapping rows)
      throws IOException {
    List<Field> fields = rows.columns.stream().map(each -> field(each.target)).toList();
    List<PhysicalColumn> stored =
        fields.stream().map(each -> PhysicalColumn.of(each, null, null)).toList();
    BatchBuilder batch = new BatchBuilder(fields);
    try (RowGroupWriter writer =
        new RowGroupWriter(disk, Workers::checkCancelled, file, stored, Compression.SNAPPY)) {
      DatabaseTables.RowTaker taker =
          row -> {
            batch.add(Arrays.asList(row));
            if (batch.bytes() >= BATCH_BYTES) {
              flush(batch, stored, writer);
            }
          };
      table.read = source.use(reader -> rows.read(table, reader, "1 = 1", taker));
      flush(batch, stored, writer);
      writer.finish();
    }
  }

  private static Field field(ColumnDefinition column) {
    SqlType type = column.type();
    Field.Hints hints =
        type.is(Family.DECIMAL)
            ? new Field.Hints(null, type.size(), type.scale())
            : Field.Hints.NONE;
    return new Field(column.name(), type.valueType(), hints);
  }

  private static void flush(
      BatchBuilder batch, List<PhysicalColumn> stored, RowGroupWriter writer) {
    StoredRows.Refusals fails =
        (rows, row, cause) -> {
          throw new Failure(cause);
        };
    try {
      if (batch.size() > 0) {
        writer.write(StoredRows.of(batch.build(), stored, fails, Runnable::run));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {}
}
