import type { Shape } from "../model/types";
import { listOf, type Value } from "../yaml/value";
import type { EditorProps } from "./context";
import { AddButton, RemoveButton } from "./ItemButtons";
import { ValueEditor } from "./ValueEditor";

/** A list of lists, with a column for each name in the setting beside it. */
export function TableEditor({
  shape,
  value,
  onChange,
  label,
  columns,
}: EditorProps<Shape> & { columns: readonly string[] }) {
  const rows = listOf(value).map(listOf);
  const width = Math.max(columns.length, ...rows.map((row) => row.length));
  const padded = (row: readonly Value[]) =>
    Array.from({ length: width }, (_, at) => row[at] ?? null);
  return (
    <div className="collection">
      <div className="cells">
        <table>
          <thead>
            <tr>
              {padded([]).map((_, at) => (
                <th key={at}>{columns[at]}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, index) => (
              <tr key={index}>
                {padded(row).map((cell, at) => (
                  <td key={at}>
                    <ValueEditor
                      shape={shape}
                      value={cell}
                      placeholder="null"
                      isCell
                      label={`${label} ${index + 1} ${columns[at] ?? at + 1}`}
                      onChange={(changed, typedIn) =>
                        onChange(rows.with(index, padded(row).with(at, changed ?? null)), typedIn)
                      }
                    />
                  </td>
                ))}
                <td>
                  <RemoveButton onClick={() => onChange(rows.toSpliced(index, 1))} />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <AddButton label={label} onClick={() => onChange([...rows, padded([])])} />
    </div>
  );
}
