import { ChevronRight, Database as DatabaseIcon, Table } from "lucide-react";
import { useCallback, useState } from "react";
import { listTables } from "../connections/api";
import { count } from "../model/words";
import { listDatabases, type Database } from "./tables";
import { useAnswer } from "./useAnswer";

interface Props {
  database?: Database;
  onDatabase(database: Database | undefined): void;
  onTable(database: Database, table: string): void;
}

const MOST_ROWS = 200;

/** The named databases, or the tables of one. Only a click on one connects to it. */
export function TableBrowser({ database, onDatabase, onTable }: Props) {
  const [filter, setFilter] = useState("");
  const { value, error, working } = useAnswer<{ name: string; note: string; opens?: Database }[]>(
    useCallback(
      async () =>
        database
          ? (await listTables(database.name, database.draft)).map(({ name, view }) => ({
              name,
              note: view ? "view" : "",
            }))
          : (await listDatabases()).map((each) => ({
              name: each.name,
              note: each.address,
              opens: each,
            })),
      [database],
    ),
  );
  const rows = value?.filter(({ name }) => name.toLowerCase().includes(filter.toLowerCase())) ?? [];
  const enter = (next: Database | undefined) => {
    setFilter("");
    onDatabase(next);
  };
  const Icon = database ? Table : DatabaseIcon;
  return (
    <div className="browser">
      <input
        type="search"
        autoFocus
        key={database?.name}
        placeholder="Filter by name"
        aria-label="Filter by name"
        value={filter}
        onChange={({ target }) => setFilter(target.value)}
      />
      <nav aria-label="Connection">
        <button aria-current={!database} onClick={() => enter(undefined)}>
          Connections
        </button>
        {database && (
          <>
            <ChevronRight size={14} />
            <button aria-current onClick={() => enter({ ...database })}>
              {database.name}
            </button>
          </>
        )}
      </nav>
      <div className="entries" role="group" aria-label="Contents" aria-busy={working}>
        {working && database && <p className="quiet">Connecting…</p>}
        {error && <p className="problem">{error}</p>}
        {rows.slice(0, MOST_ROWS).map(({ name, note, opens }) => (
          <button
            key={name}
            className="row"
            onClick={() => (database ? onTable(database, name) : enter(opens))}
          >
            <Icon size={16} />
            <span>{name}</span>
            <small aria-hidden>{note}</small>
          </button>
        ))}
        {rows.length > MOST_ROWS && (
          <p className="quiet">
            {count(rows.length - MOST_ROWS)} more. Type a part of a name to find one.
          </p>
        )}
        {value?.length === 0 && (
          <p className="quiet">
            {database
              ? "It has no tables."
              : "No database is named yet. Add one under Connections."}
          </p>
        )}
      </div>
    </div>
  );
}
