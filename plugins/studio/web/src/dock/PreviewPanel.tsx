import { TraceButton } from "../lineage/TraceButton";
import { isMissing, useChoices } from "../state/draft";
import { askForValues } from "../state/run";
import { preview, usePreview, usePreviewIsOld } from "../state/preview";

const NUMERIC = ["integer", "number", "decimal"];

export function PreviewPanel() {
  const { output, sample, source } = usePreview();
  const old = usePreviewIsOld();
  const missing = useChoices().choices?.parameters.filter(isMissing) ?? [];
  if (!sample || output === undefined) {
    return (
      <p className="empty">
        {output === undefined
          ? "Select a transform or a hop, and choose Preview rows. Nothing is written."
          : `Getting the first rows of ${output}…`}
      </p>
    );
  }
  if (sample.error && missing.length > 0) {
    return (
      <div className="banner">
        These rows need a value for {missing.map(({ name }) => name).join(", ")}.
        <button onClick={() => askForValues("Preview")}>Give values…</button>
      </div>
    );
  }
  const align = sample.fields.map(({ type }) => (NUMERIC.includes(type) ? "figure" : undefined));
  return (
    <div className={old ? "metrics old" : "metrics"}>
      {old && (
        <div className="banner">
          This preview is from before your changes.
          <button onClick={() => preview(output)}>Preview again</button>
        </div>
      )}
      {sample.error ? (
        <p className="problem">{sample.error}</p>
      ) : (
        <p className="caption">
          <b>{output}</b>:{" "}
          {sample.rows.length === 0
            ? "no rows"
            : `the first ${sample.rows.length === 1 ? "row" : `${sample.rows.length} rows`}`}
          {sample.fields.length === 0 && ", with no fields"}
          {source && source.unsaved.length > 0 && (
            <span className="unsaved">
              without the unsaved edits to {source.unsaved.join(", ")}
            </span>
          )}
        </p>
      )}
      {sample.fields.length > 0 && (
        <div className="scroll">
          <table className="grid sample">
            <thead>
              <tr>
                {sample.fields.map(({ name, type }, index) => (
                  <th key={name} className={align[index]}>
                    <TraceButton from={output} name={name} /> <small>{type}</small>
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {sample.rows.map((row, at) => (
                <tr key={at}>
                  {row.map((value, index) => (
                    <td key={index} className={align[index]}>
                      {value ?? <i className="quiet">null</i>}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
    </div>
  );
}
