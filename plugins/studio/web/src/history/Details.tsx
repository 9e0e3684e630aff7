import { Fragment } from "react";
import { count } from "../model/words";
import type { Dataset, Rejects, RunRecord } from "./api";
import { Card, Table, timeTaken } from "./parts";
import { exactly } from "./time";

export function Log({ run }: { run: RunRecord }) {
  const { started, ended, status, log } = run;
  const line = (time: number, level: string, message: string) => (
    <>
      <time title={exactly(time)}>{exactly(time).slice(11)}</time>
      <span data-level={level}>{message}</span>
    </>
  );
  return (
    <Card title="Log" note={!log && "Its lines were not recorded"}>
      <div className="lines scroll" tabIndex={0} role="log" aria-label="Lines">
        {line(started, "frame", "Started.")}
        {log?.map(({ time, level, message, omitted }, index) => (
          <Fragment key={index}>
            {omitted && <i>{count(omitted)} lines are left out here.</i>}
            {line(Date.parse(time), level, message)}
          </Fragment>
        ))}
        {ended !== undefined &&
          status !== "running" &&
          line(ended, "frame", `Ended after ${timeTaken(run)}: ${status}.`)}
      </div>
    </Card>
  );
}

export function Rejected({ step, rejects }: { step: string; rejects: Rejects }) {
  const { total, causes = [], fields, rows } = rejects;
  return (
    <Card
      title={`Rejected by ${step}`}
      note={`${count(total)} in all${rows.length < total ? `; the first ${rows.length} are kept` : ""}`}
    >
      <Table titles={[">Rows", "Cause", "Example"]}>
        {causes.map((each, index) => (
          <tr key={index}>
            <td className="figure failed">{count(each.count)}</td>
            <td className="words">{each.cause}</td>
            <td className="words quiet">{each.example}</td>
          </tr>
        ))}
      </Table>
      {rows.length > 0 && (
        <div className="scroll rows" tabIndex={0} role="group" aria-label="Rejected rows">
          <table className="grid">
            <thead>
              <tr>
                {fields.map((field, index) => (
                  <th key={index}>{field}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.map((row, index) => (
                <tr key={index}>
                  {row.map((cell, at) => (
                    <td key={at}>{cell ?? <i className="quiet">null</i>}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
    </Card>
  );
}

export function Values({ run: { parameters = {}, kept = [], moreKept } }: { run: RunRecord }) {
  return (
    <>
      {Object.keys(parameters).length > 0 && (
        <Card title="Parameters">
          <Table titles={["Name", "Value"]}>
            {Object.entries(parameters).map(([name, value]) => (
              <tr key={name}>
                <td>{name}</td>
                <td className="words wide">{value ?? <i className="quiet">not recorded</i>}</td>
              </tr>
            ))}
          </Table>
        </Card>
      )}
      {kept.length > 0 && (
        <Card title="Kept values" note={!!moreKept && `and ${count(moreKept)} more`}>
          <Table titles={["Name", "Before", "After", "File"]}>
            {kept.map(({ name, before, after, file }, index) => (
              <tr key={index}>
                <td>{name}</td>
                <td className="words">{before ?? <i className="quiet">none</i>}</td>
                <td className="words">{after ?? <i className="quiet">unchanged</i>}</td>
                <td className="words quiet">{file}</td>
              </tr>
            ))}
          </Table>
        </Card>
      )}
    </>
  );
}

export function Datasets({ run: { datasets = [], moreDatasets, folder } }: { run: RunRecord }) {
  const near = (path: string) => (path.startsWith(folder) ? path.slice(folder.length) : path);
  return (
    datasets.length > 0 && (
      <Card title="Files and tables" note={!!moreDatasets && `and ${count(moreDatasets)} more`}>
        <Table titles={["Was", "Kind", "Name", ">Rows", ">Bytes"]}>
          {datasets.map((dataset, index) => (
            <tr key={index}>
              <td>{dataset.direction}</td>
              <td className="quiet">{dataset.kind}</td>
              <td className="words wide">
                {near(dataset.name)}
                {dataset.database && <span className="quiet"> in {near(dataset.database)}</span>}
                <More dataset={{ ...dataset, files: dataset.files?.map(near) }} />
              </td>
              <td className="figure">{dataset.rows !== undefined && count(dataset.rows)}</td>
              <td className="figure">{dataset.bytes !== undefined && count(dataset.bytes)}</td>
            </tr>
          ))}
        </Table>
      </Card>
    )
  );
}

function More({ dataset: { counts = {}, files = [], moreFiles = 0 } }: { dataset: Dataset }) {
  const figures = Object.entries(counts).map(([name, number]) => `${count(number)} ${name}`);
  return (
    <>
      <small>{figures.join(", ")}</small>
      {files.length > 0 && (
        <details>
          <summary>Files: {count(files.length + moreFiles)}</summary>
          {[...files, ...(moreFiles ? [`and ${count(moreFiles)} more`] : [])].join("\n")}
        </details>
      )}
    </>
  );
}
