import { count } from "../model/words";
import { Prose } from "../parts/Prose";
import type { Findings } from "./api";

export function counted(n: number, noun: string): string {
  return `${count(n)} ${noun}${n === 1 ? "" : "s"}`;
}

/** How many rows there are, and why some of them cannot be read. */
export function BadRows({ profile }: Pick<Findings, "profile">) {
  const { rows, columns, badRows, errors } = profile;
  const examples = errors.flatMap((each) => each.examples);
  return (
    <>
      <p>
        <b>
          {counted(rows, "row")}, {counted(columns.length, "column")}
        </b>
        {columns.length === 0 && ". There are no fields to fill in."}
        {badRows > 0 && (
          <span className="failed">
            , and {counted(badRows, "bad row")}. As it is read now, a run fails at the first.
          </span>
        )}
      </p>
      {badRows > 0 && (
        <ul className="bad-rows" aria-label="Bad rows" tabIndex={0}>
          {examples.map(({ line, text, error }, index) => (
            <li key={index}>
              {line !== undefined && <small>line {line}</small>} <code>{text}</code>
              <p>
                <Prose text={error} />
              </p>
            </li>
          ))}
          {badRows > examples.length && (
            <li className="quiet">and {count(badRows - examples.length)} more</li>
          )}
        </ul>
      )}
    </>
  );
}
