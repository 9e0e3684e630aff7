package dev.millrace.actions.replicate;

import dev.millrace.api.DataName;
import dev.millrace.api.Locks;
import dev.millrace.libraries.databases.Database;
import dev.millrace.libraries.databases.Dialect;
import java.util.List;
import java.util.Map;

/** Where the tables go. The methods are called in their order here. */
interface ReplicaTarget extends AutoCloseable {
  Dialect.Kind kind();

  /** Returns where a table will go, as far as that can be told without asking the target. */
  DataName expectedName(TableCopy table);

  /** Names the tables, fails those that cannot have their names, and declares their locks. */
  void place(List<TableCopy> tables, Database source, Locks locks, Workers workers);

  /** Returns for each table what is equal for all the ways of naming where it goes. */
  Map<TableCopy, Object> places();

  /** Readies it for tables that have their definitions, and returns those that commit together. */
  List<List<TableCopy>> group(List<TableCopy> tables);

  /** Copies a group, on any thread, and notes in each table how it has fared. */
  void load(List<TableCopy> group, SourceSnapshot source, Workers workers);

  @Override
  void close();
}
