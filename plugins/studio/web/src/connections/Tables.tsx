import { Fragment, useEffect, useState } from "react";
import { startFromData } from "../data/start";
import { messageOf } from "../model/words";
import { connectionApi, type Column, type Reach, type Table } from "./api";

const MOST_SHOWN = 200;
const FEW = 12;

interface Props {
  reach: Reach;
  /** Absent while the form has edits, since a pipeline would not see them. */
  savedAs?: Reach;
}

export function Tables({ reach, savedAs }: Props) {
  const [tables, setTables] = useState<Table[] | string>();
  const [words, setWords] = useState("");
  useEffect(() => void connectionApi.tables(reach).catch(messageOf).then(setTables), [reach]);
  if (typeof tables !== "object") {
    return <p className={tables ? "problem" : "quiet"}>{tables ?? "Listing its tables…"}</p>;
  }
  const found = tables.filter(({ name }) => name.toLowerCase().includes(words.toLowerCase()));
  return (
    <div className="tables" role="group" aria-label="Tables">
      <h3>{tables.length > 0 ? "Tables" : "No tables yet"}</h3>
      {tables.length > FEW && (
        <input
          aria-label="Find a table"
          placeholder="Find a table"
          value={words}
          onChange={({ target }) => setWords(target.value)}
        />
      )}
      {found.slice(0, MOST_SHOWN).map((table, index) => (
        <Fragment key={table.name}>
          {table.schema !== found[index - 1]?.schema && <small>schema {table.schema}</small>}
          <TableRow reach={reach} savedAs={savedAs} table={table} />
        </Fragment>
      ))}
      {found.length > MOST_SHOWN && <small>and {found.length - MOST_SHOWN} more</small>}
    </div>
  );
}

function TableRow({ reach, savedAs, table: { name, view } }: Props & { table: Table }) {
  const [columns, setColumns] = useState<Column[] | string>();
  return (
    <details
      onToggle={({ currentTarget }) =>
        currentTarget.open &&
        void connectionApi.columns(reach, name).catch(messageOf).then(setColumns)
      }
    >
      <summary>
        {name} {view && <small>view</small>}
      </summary>
      {typeof columns === "string" ? (
        <p className="problem">{columns}</p>
      ) : (
        <dl>
          {columns?.map((column) => (
            <Fragment key={column.name}>
              <dt>{column.name}</dt>
              <dd>{column.type}</dd>
            </Fragment>
          ))}
        </dl>
      )}
      {savedAs === undefined ? (
        <small>Save the connection to start a pipeline from this table.</small>
      ) : (
        <button
          onClick={() =>
            startFromData({ connection: savedAs.name, draft: savedAs.draft, table: name })
          }
        >
          Start from this table…
        </button>
      )}
    </details>
  );
}
