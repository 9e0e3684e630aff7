package dev.millrace.transforms.csvinput;

import dev.millrace.libraries.formats.Totals;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Keeps the last lines of a file that show something, to look for totals among them. */
final class TrailingLines {
  /** Longer lines are no totals or notes, and are not worth copying. */
  private static final int LONGEST = 64 << 10;

  /** A line, and the split and the offset at which it stands. */
  private record Kept(Line line, CsvSplit split, int start) {}

  private final Syntax syntax;
  private final List<Kept> lines = new ArrayList<>();

  TrailingLines(Syntax syntax) {
    this.syntax = syntax;
  }

  void add(CsvSplit split) {
    CsvDialect dialect = split.layout().dialect();
    byte[] bytes = split.bytes();
    int older = lines.size();
    for (int length = split.length(); length > 0 && lines.size() - older < Totals.ROWS; ) {
      int end = Bytes.withoutLineEnd(bytes, length);
      length = Bytes.lastLineEnd(bytes, 0, end) + 1;
      if (!dialect.showsNothing(bytes, length, end) && !dialect.isComment(bytes, length)) {
        int cut = Math.min(end, length + LONGEST);
        lines.add(
            older,
            new Kept(
                new Line(syntax, Bytes.terminated(bytes, length, cut), cut - length, 0, 0, false),
                split,
                length));
      }
    }
    lines.subList(0, Math.max(0, lines.size() - Totals.ROWS)).clear();
  }

  /** Fails if there is a row of totals, unless it has been rejected like any other bad row. */
  void refuseTotals(String separator, List<CsvFieldParser> parsers, Predicate<String> isUsed) {
    Optional<Totals> totals =
        Totals.among(lines.stream().map(kept -> kept.line().read(separator).values()).toList());
    if (totals.isEmpty()) {
      return;
    }
    Kept kept = lines.get(totals.get().index());
    CsvSplit whole = kept.split();
    Block block = new Block(1, 1);
    block.load(
        new CsvSplit(
            whole.file(),
            1,
            whole.layout(),
            new NullRows(0),
            kept.line().bytes(),
            kept.line().length(),
            -1));
    if (block.advance()) {
      for (int field = 0; field < parsers.size(); field++) {
        // A label in a column that nothing uses has not had its row rejected.
        if (isUsed.test(parsers.get(field).name())) {
          parsers.get(field).parse(block, whole.layout().columns()[field]);
        }
      }
      if (!block.hasFaults()) {
        long line = whole.line() + Bytes.countLines(whole.bytes(), 0, kept.start());
        throw totals.get().failure(whole.file(), line, block.rowText(0));
      }
    }
  }
}
