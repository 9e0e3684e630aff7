import { ExternalLink } from "lucide-react";
import { useState } from "react";
import type { Field } from "../api";
import { IncomingFields, TakesConnection } from "../forms/context";
import { FIELD_LIST, FieldList } from "../forms/FieldList";
import { NameInput } from "../forms/NameInput";
import { SettingsForm } from "../forms/SettingsForm";
import { renameStep, setKey } from "../model/edits";
import { neverRun, stepsKey, type Graph, type Step } from "../model/graph";
import { NEVER_RUNS } from "../model/words";
import { TypeGlyph } from "../parts/Glyph";
import { Prose } from "../parts/Prose";
import { fieldsOf, useCheck } from "../state/check";
import { open, useDisk } from "../state/disk";
import { apply, useEditor } from "../state/editor";
import { useTypes } from "../state/types";
import { attempt, select } from "../state/view";
import { get, set, textOf } from "../yaml/value";
import { FieldTable } from "./FieldTable";
import { HopOrder } from "./HopOrder";

/** The canvas edits these. */
const DRAWN = ["type", "with", "from", "parallel"];

export function StepInspector({ graph, step }: { graph: Graph; step: Step }) {
  const type = useTypes()[graph.kind].get(step.type);
  const plan = useCheck((check) => check.plan);
  const incoming = new Map<string, Field[]>();
  for (const { source, output, target, input } of graph.kind === "pipeline" ? graph.links : []) {
    if (target === step.name) {
      incoming.set(input, [
        ...(incoming.get(input) ?? []),
        ...(fieldsOf(plan, source, output) ?? []),
      ]);
    }
  }
  return (
    <IncomingFields value={incoming}>
      <header>
        <TypeGlyph type={step.type} size={22} />
        <NameInput
          id="step-name"
          aria-label="Name"
          name={step.name}
          taken={graph.steps}
          onRename={(name) => {
            apply(renameStep(step.name, name));
            select([name]);
          }}
        />
      </header>
      <p className="quiet">
        <code>{step.type}</code> <Prose text={type?.description ?? ""} />
      </p>
      {type && type.settings.length > 0 && (
        <section>
          <TakesConnection value={type.settings.some(({ name }) => name === "connection")}>
            <SettingsForm
              settings={type.settings}
              value={step.keys.get("with")}
              onChange={(settings, typedIn) =>
                apply(setKey(step.name, "with", settings.size > 0 ? settings : undefined), typedIn)
              }
            />
          </TakesConnection>
        </section>
      )}
      <HopOrder graph={graph} step={step.name} />
      <OpenButton file={textOf(get(step.keys, "with", "file"))} />
      <details>
        <summary>
          {graph.kind === "workflow" ? "Retries, timeout and routes" : "Copies, sending and errors"}
        </summary>
        <SettingsForm
          settings={type?.keys.filter(({ name }) => !DRAWN.includes(name)) ?? []}
          value={step.keys}
          onChange={(keys, typedIn) =>
            apply((file) => set(file, [stepsKey(file), step.name], keys), typedIn)
          }
        />
      </details>
      {graph.kind === "pipeline" && <GivenFields fields={fieldsOf(plan, step.name, "")} />}
      <FieldList id={FIELD_LIST} />
    </IncomingFields>
  );
}

/** While the fields are not known their table keeps its room, so that the form does not scroll. */
function GivenFields({ fields }: { fields: readonly Field[] | undefined }) {
  const [last, setLast] = useState(fields);
  if (fields && fields !== last) {
    setLast(fields);
  }
  return (
    <details>
      <summary>Fields that it gives ({fields?.length ?? "not known"})</summary>
      <div className={fields ? undefined : "withheld"}>{last && <FieldTable fields={last} />}</div>
    </details>
  );
}

/** It has a fixed room below the form, so that nothing moves as problems come and go. */
export function StepProblems({ step }: { step: Step }) {
  const checked = useCheck((check) => check.plan !== undefined);
  const problems = useCheck((check) => check.problems.get(step.name));
  const neverRuns = useEditor(({ graph }) => graph && neverRun(graph).includes(step.name));
  return (
    <footer aria-live="polite">
      {neverRuns && <p className="blocked">No action leads here, {NEVER_RUNS}</p>}
      {problems?.map(({ message }, index) => (
        <p key={index} className="problem">
          {message}
        </p>
      )) ??
        (!neverRuns && (
          <p className="quiet">{checked ? "No problems found here." : "Checking…"}</p>
        ))}
    </footer>
  );
}

/** Leads to a pipeline or workflow that a step names. */
function OpenButton({ file }: { file: string }) {
  const folder = useEditor((editor) => editor.path.split("/").slice(0, -1).join("/"));
  const parts = `${folder}/${file}`
    .split("/")
    .reduce<string[]>(
      (path, part) =>
        part === ".." ? path.slice(0, -1) : part && part !== "." ? [...path, part] : path,
      [],
    );
  const path = useDisk((disk) => disk.files.find((each) => each.path === parts.join("/"))?.path);
  return (
    path && (
      <button onClick={() => attempt(() => open(path))}>
        <ExternalLink size={14} /> Open {file}
      </button>
    )
  );
}
