import { useState } from "react";
import { count } from "../model/words";
import { Choices } from "../parts/Choices";
import { get, listOf, textOf, type Mapping } from "../yaml/value";
import type { Way } from "./advice";
import type { Column, Findings, Narrower, Reading } from "./api";
import { counted } from "./BadRows";
import { withMisfitsNull } from "./figures";
import { literal } from "./paths";

interface Props {
  findings: Findings;
  /** The settings that the box will get. */
  box: Mapping;
  doubts: ReadonlyMap<string, Way[]>;
  reading: Reading;
  onChange(reading: Reading): void;
}

const COLUMNS_AT_ONCE = 100;

/** What each column holds, under the type that the box will give it. */
export function Columns(props: Props) {
  const { columns } = props.findings.profile;
  const [most, setMost] = useState(COLUMNS_AT_ONCE);
  return (
    <>
      {!props.box.has("fields") && (
        <p className="blocked">
          Listed under their names, these columns would give other rows. So the box gets no fields,
          and each run guesses their types.
        </p>
      )}
      <table className="columns">
        <thead>
          <tr>
            <th>Column</th>
            <th>Type</th>
            <th className="figure">Nulls</th>
            <th className="figure">Distinct</th>
            <th>Range</th>
            <th>Commonest values</th>
          </tr>
        </thead>
        {columns.slice(0, most).map((column) => (
          <ColumnRows key={column.name} column={column} {...props} />
        ))}
      </table>
      {columns.length > most && (
        <button className="add" onClick={() => setMost(most + COLUMNS_AT_ONCE)}>
          Show more of the {count(columns.length)} columns
        </button>
      )}
    </>
  );
}

function ColumnRows({
  column,
  findings,
  box,
  doubts,
  reading,
  onChange,
}: Props & { column: Column }) {
  const { name, range, narrower } = column;
  const field = get(box, "fields", literal(name));
  const type = textOf(get(field, "type") ?? field) || column.type;
  const ways = doubts.get(name);
  const [best] = narrower;
  const misfitting = narrower.filter(({ misfits }) => misfits > 0);
  const note = Object.hasOwn(findings.notes, name) ? findings.notes[name] : undefined;
  const nullWords = listOf(box.get("nulls")).map(textOf);
  const nulled = nullWords.length > 0 ? misfitting.find((each) => each.type === type) : undefined;
  const { nulls, distinct, commonest } = nulled
    ? withMisfitsNull(column, nulled, nullWords)
    : column;
  return (
    <tbody aria-label={name}>
      <tr>
        <th scope="row">{name}</th>
        <td>
          {type} <small>{textOf(get(field, "format"))}</small>
        </td>
        <td className="figure">{count(nulls)}</td>
        <td className="figure">
          {distinct.exact || "about "}
          {count(distinct.count)}
        </td>
        <td>
          {range && (
            <>
              <span>{range.min}</span> <small>to</small> <span>{range.max}</span>{" "}
              {range.as !== type && <small>as {range.as}</small>}
            </>
          )}
        </td>
        <td>
          {commonest.map(({ value, count: least, atMost }, index) => (
            <span key={index} className="value">
              <code>{value === "" ? '""' : value}</code>{" "}
              <small>×{atMost ? `${count(least)} to ${count(atMost)}` : count(least)}</small>{" "}
            </span>
          ))}
        </td>
      </tr>
      {(ways || note || misfitting.length > 0) && (
        <tr className="remarks">
          <td />
          <td colSpan={5}>
            {ways && (
              <Choices
                legend={
                  best?.alternative
                    ? "These values read in two ways, and stay text until you choose"
                    : "These values read in two ways"
                }
                options={ways.map(({ title }) => ({ value: title, title }))}
                value={ways.find((way) => way.isChosen(reading))?.title ?? ""}
                onChange={(title) =>
                  onChange(ways.find((way) => way.title === title)?.choose(reading) ?? reading)
                }
              />
            )}
            {misfitting.map((each, index) =>
              each.type === type ? (
                each === nulled && <NullWords key={index} narrower={each} />
              ) : (
                <Misfits key={index} narrower={each} />
              ),
            )}
            {note && !ways && misfitting.length === 0 && <p>It stays text: {note}.</p>}
          </td>
        </tr>
      )}
    </tbody>
  );
}

/** The values that do not fit a type which the box gives all the same. */
function NullWords({ narrower }: { narrower: Narrower }) {
  return (
    <p>
      Counted and read as null:{" "}
      {narrower.examples.map(({ value, count: times }, index) => (
        <span key={index} className="value">
          <code>{value}</code> <small>×{count(times)}</small>{" "}
        </span>
      ))}
    </p>
  );
}

function Misfits({ narrower: { type, misfits, examples } }: { narrower: Narrower }) {
  return (
    <>
      <p className="blocked">
        It would be {type}, but for {counted(misfits, "value")}:
      </p>
      {examples.map(({ value, count: times, reason, row, line }, index) => (
        <p key={index}>
          <code>{value}</code> {reason}{" "}
          <small>
            {times > 1 && `${count(times)} times, first at `}
            {line === undefined ? `row ${row}` : `line ${line}`}
          </small>
        </p>
      ))}
    </>
  );
}
