import { usePreview } from "../state/preview";

const NUMERIC = ["integer", "number", "decimal"];

export function PreviewPanel() {
  const { output, sample } = usePreview();
  if (!sample) {
    return (
      <p className="empty">
        {output === undefined
          ? "Select a transform or a hop, and choose Preview rows. Nothing is written."
          : `Getting the first rows of ${output}…`}
      </p>
    );
  }
  const align = sample.fields.map(({ type }) => (NUMERIC.includes(type) ? "figure" : undefined));
  return (
    <div className="metrics">
      {sample.error ? (
        <p className="problem">{sample.error}</p>
      ) : (
        <p className="caption">
          <b>{output}</b>:{" "}
          {sample.rows.length === 0
            ? "no rows"
            : `the first ${sample.rows.length === 1 ? "row" : `${sample.rows.length} rows`}`}
          {sample.fields.length === 0 && ", with no fields"}
        </p>
      )}
      {sample.fields.length > 0 && (
        <div className="scroll">
          <table className="grid sample">
            <thead>
              <tr>
                {sample.fields.map(({ name, type }, index) => (
                  <th key={name} className={align[index]}>
                    {name} <small>{type}</small>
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
