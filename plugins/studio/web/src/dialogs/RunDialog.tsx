import { useState } from "react";
import type { Parameter } from "../api";
import type { Graph } from "../model/graph";
import { shownValue } from "../panels/ValuesBar";
import { choose, chosenValues, useChoices, useValues } from "../state/draft";
import { launch, start, unsavedInUse, useLaunch } from "../state/run";
import { preview, usePreview } from "../state/preview";
import { attempt } from "../state/view";
import { Dialog } from "./Dialog";

const EMPTY_TEXT = '""';

/** Asks for the open file's values and, before a run, about the unsaved files that it may use. */
export function RunDialog({ graph }: { graph: Graph }) {
  const action = useLaunch((state) => state.action);
  const { choices } = useChoices();
  const environment = useValues((values) => values.environment) ?? choices?.usualEnvironment;
  const [typed, setTyped] = useState(
    () =>
      new Map(
        Object.entries(chosenValues().parameters).map(([name, text]) => [name, text || EMPTY_TEXT]),
      ),
  );
  const [unsaved] = useState(() => (action === "Run" ? unsavedInUse() : []));
  const [toSave, setToSave] = useState(unsaved);
  const parameters = choices?.parameters ?? [];

  const use = () =>
    choose({
      parameters: Object.fromEntries(
        parameters.flatMap(({ name }) => {
          const text = typed.get(name);
          return text ? [[name, text === EMPTY_TEXT ? "" : text]] : [];
        }),
      ),
    });
  const submit = () => {
    const { output } = usePreview.getState();
    if (action === "Run") {
      launch(async () => (await use()) && start(toSave));
    } else {
      attempt(use);
      if (action === "Preview" && output !== undefined) {
        preview(output);
      }
    }
  };
  const title = action === "Run" ? `Run this ${graph.kind}` : "Values";
  return (
    <Dialog
      title={environment ? `${title} in ${environment}` : title}
      action={action}
      onSubmit={submit}
    >
      {parameters.map((parameter) => (
        <ValueInput
          key={parameter.name}
          parameter={parameter}
          needed={action === "Run"}
          text={typed.get(parameter.name) ?? ""}
          onChange={(text) => setTyped(new Map(typed).set(parameter.name, text))}
        />
      ))}
      {parameters.length > 0 && (
        <p className="quiet">
          An empty box takes the default, <code>{EMPTY_TEXT}</code> is empty text, and{" "}
          <code>list:[a,b]</code> a list. A path starts at the file&apos;s folder.{" "}
          {choices?.notRemembered
            ? `A reload forgets the values: ${choices.notRemembered}.`
            : "Values are remembered for this file; secrets are not."}
        </p>
      )}
      {unsaved.length > 0 && (
        <fieldset className="choices">
          <legend>It may use these files, which have unsaved edits</legend>
          {unsaved.map((path) => (
            <label key={path}>
              <input
                type="checkbox"
                checked={toSave.includes(path)}
                onChange={({ target }) =>
                  setToSave(target.checked ? [...toSave, path] : toSave.filter((it) => it !== path))
                }
              />
              <span>
                <b>Save {path} first</b>
                {!toSave.includes(path) && <small>The run will not have its edits.</small>}
              </span>
            </label>
          ))}
        </fieldset>
      )}
    </Dialog>
  );
}

interface ValueProps {
  parameter: Parameter;
  /** Whether a required one must be given now. */
  needed: boolean;
  text: string;
  onChange(text: string): void;
}

function ValueInput({ parameter, needed, text, onChange }: ValueProps) {
  const { name, required, secret, fallback, fromEnvironment } = parameter;
  return (
    <label className="setting">
      <span className="name">
        {name} {required && <em>required</em>} {secret && <em>secret</em>}{" "}
        {fromEnvironment && <em>from the environment</em>}
      </span>
      <input
        type={secret ? "password" : "text"}
        required={required && needed}
        autoComplete={secret ? "new-password" : "off"}
        spellCheck={false}
        placeholder={fallback === null ? undefined : shownValue(fallback)}
        value={text}
        onChange={({ target }) => onChange(target.value)}
      />
    </label>
  );
}
