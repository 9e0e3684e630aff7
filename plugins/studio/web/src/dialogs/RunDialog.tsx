import { Fragment, useState } from "react";
import type { Parameter } from "../api";
import type { Graph } from "../model/graph";
import { shownValue } from "../panels/ValuesBar";
import { choose, chosenValues, isForgotten, useChoices, useValues } from "../state/draft";
import { launch, start, unsavedInUse, useLaunch } from "../state/run";
import { preview, usePreview } from "../state/preview";
import { editedConnections } from "../state/tabs";
import { attempt } from "../state/view";
import { Dialog } from "./Dialog";

const EMPTY_TEXT = '""';

function toggled(items: readonly string[], item: string): string[] {
  return items.includes(item) ? items.filter((each) => each !== item) : [...items, item];
}

/** Asks for the open file's values and, before a run, about the unsaved edits that it may use. */
export function RunDialog({ graph }: { graph: Graph }) {
  const { action, elsewhere } = useLaunch();
  const { choices } = useChoices();
  const environment = useValues((values) => values.environment) ?? choices?.usualEnvironment;
  const [typed, setTyped] = useState(
    () =>
      new Map(
        Object.entries(chosenValues().parameters).map(([name, text]) => [name, text || EMPTY_TEXT]),
      ),
  );
  const [unsaved] = useState(() =>
    action === "Run"
      ? [...unsavedInUse().map((path) => ({ key: path, title: path })), ...editedConnections()]
      : [],
  );
  const [toSave, setToSave] = useState(unsaved.map(({ key }) => key));
  const [defaulted, setDefaulted] = useState<readonly string[]>([]);
  const parameters = choices?.parameters ?? [];

  const use = () =>
    choose({
      parameters: Object.fromEntries(
        parameters.flatMap(({ name }) => {
          const text = typed.get(name);
          return text ? [[name, text === EMPTY_TEXT ? "" : text]] : [];
        }),
      ),
      forgotten: parameters
        .filter(isForgotten)
        .map(({ name }) => name)
        .filter((name) => !typed.get(name) && !defaulted.includes(name)),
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
      {parameters.map((parameter) => {
        const { name, required } = parameter;
        const again = !required && isForgotten(parameter);
        const text = typed.get(name) ?? "";
        const takesDefault = !text && defaulted.includes(name);
        return (
          <Fragment key={name}>
            <ValueInput
              parameter={parameter}
              needed={action === "Run" && (required || (again && !takesDefault))}
              again={again}
              text={text}
              onChange={(next) => setTyped(new Map(typed).set(name, next))}
            />
            {again && (
              <div className="choices">
                <label>
                  <input
                    type="checkbox"
                    checked={takesDefault}
                    disabled={text !== ""}
                    onChange={() => setDefaulted(toggled(defaulted, name))}
                  />
                  <span>
                    <b>Use the default instead</b>
                    <small>The value that you gave before was not kept.</small>
                  </span>
                </label>
              </div>
            )}
          </Fragment>
        );
      })}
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
          <legend>It may use these, which have unsaved edits</legend>
          {unsaved.map(({ key, title }) => (
            <label key={key}>
              <input
                type="checkbox"
                checked={toSave.includes(key)}
                onChange={() => setToSave(toggled(toSave, key))}
              />
              <span>
                <b>Save {title} first</b>
                {!toSave.includes(key) && <small>The run will not have its edits.</small>}
              </span>
            </label>
          ))}
        </fieldset>
      )}
      {action === "Run" && elsewhere.length > 0 && (
        <p className="blocked">
          Another tab has unsaved edits to {elsewhere.join(", ")}. The run will not have them,
          unless you save them there first.
        </p>
      )}
    </Dialog>
  );
}

interface ValueProps {
  parameter: Parameter;
  /** Whether it must be given now. */
  needed: boolean;
  /** Whether it stands for a value that was not kept, which may have been a secret. */
  again: boolean;
  text: string;
  onChange(text: string): void;
}

function ValueInput({ parameter, needed, again, text, onChange }: ValueProps) {
  const { name, required, secret, fallback, fromEnvironment } = parameter;
  return (
    <label className="setting">
      <span className="name">
        {name} {required && <em>required</em>} {secret && <em>secret</em>}{" "}
        {fromEnvironment && <em>from the environment</em>}
      </span>
      <input
        type={secret || again ? "password" : "text"}
        required={needed}
        autoComplete={secret || again ? "new-password" : "off"}
        spellCheck={false}
        placeholder={fallback === null ? undefined : shownValue(fallback)}
        value={text}
        onChange={({ target }) => onChange(target.value)}
      />
    </label>
  );
}
