package dev.millrace.libraries.parquet.reading;

import java.util.List;

/** All that is known of one file before its pages are read. */
record DataFile(ParquetFooter footer, Calendars calendars, PartitionFolders folders) {
  static DataFile of(ParquetFooter footer, ParquetSource settings) {
    return new DataFile(
        footer,
        Calendars.of(footer.notes(), settings.calendar(), settings.calendarZone()),
        PartitionFolders.of(footer.file(), settings.file()));
  }

  String name() {
    return footer.file();
  }

  boolean hasRows() {
    return !footer.groups().isEmpty();
  }

  /** Returns the columns that become fields when `fields` names none. */
  List<SchemaNode> columns() {
    return footer.root().members().filter(node -> !node.isStruct()).toList();
  }
}
