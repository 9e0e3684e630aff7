import { ExternalLink } from "lucide-react";
import { FIELD_LIST, IncomingFields } from "../forms/context";
import { NameInput } from "../forms/NameInput";
import { SettingsForm } from "../forms/SettingsForm";
import { renameStep, setKey } from "../model/edits";
import { stepsKey, type Graph, type Step } from "../model/graph";
import { TypeGlyph } from "../parts/Glyph";
import { Prose } from "../parts/Prose";
import { fieldsOf, useCheck } from "../state/check";
import { open, useDisk } from "../state/disk";
import { apply, useEditor } from "../state/editor";
import { useTypes } from "../state/types";
import { attempt, select } from "../state/view";
import { get, set, textOf } from "../yaml/value";
import { FieldTable } from "./FieldTable";

/** The canvas edits these. */
const DRAWN = ["type", "with", "from"];

export function StepInspector({ graph, step }: { graph: Graph; step: Step }) {
  const type = useTypes()[graph.kind].get(step.type);
  const { plan, problems } = useCheck();
  const arriving = graph.links
    .filter(({ target }) => target === step.name)
    .flatMap(({ source, output }) => fieldsOf(plan, source, output) ?? []);
  const incoming = [...new Map(arriving.map((field) => [field.name, field])).values()];
  const outgoing = fieldsOf(plan, step.name, "");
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
      {problems.get(step.name)?.map(({ message }, index) => (
        <p key={index} className="problem">
          {message}
        </p>
      ))}
      <OpenButton file={textOf(get(step.keys, "with", "file"))} />
      {type && type.settings.length > 0 && (
        <section>
          <SettingsForm
            settings={type.settings}
            value={step.keys.get("with")}
            onChange={(settings, typedIn) =>
              apply(setKey(step.name, "with", settings.size > 0 ? settings : undefined), typedIn)
            }
          />
        </section>
      )}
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
      {outgoing && (
        <details>
          <summary>Fields that it gives ({outgoing.length})</summary>
          <FieldTable fields={outgoing} />
        </details>
      )}
      <datalist id={FIELD_LIST}>
        {incoming.map(({ name, type: fieldType }) => (
          <option key={name} value={name}>
            {fieldType}
          </option>
        ))}
      </datalist>
    </IncomingFields>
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
