import type { Choices, Parameter } from "../api";
import { choose, isMissing, useChoices, useValues } from "../state/draft";
import { useEditor } from "../state/editor";
import { askForValues } from "../state/run";
import { attempt } from "../state/view";
import { get, mappingOf } from "../yaml/value";

export function shownValue(text: string): string {
  return text || '""';
}

/** The environment and the values with which the open file is checked, previewed and run. */
export function ValuesBar() {
  const { choices } = useChoices();
  const picked = useValues((values) => values.environment);
  const graph = useEditor((editor) => editor.graph);
  const hasEnvironments = Boolean(picked ?? choices?.environments.length);
  if (!choices) {
    // It takes its room at once, so that the canvas does not move when the answer comes.
    return mappingOf(get(graph?.tree.value, "parameters")).size > 0 && <div className="values" />;
  } else if (choices.parameters.length === 0 && !hasEnvironments) {
    return null;
  }
  const missing = choices.parameters.filter(isMissing);
  const others = choices.parameters.filter((each) => !isMissing(each));
  return (
    <section className="values" aria-label="Values">
      {hasEnvironments && <EnvironmentPicker choices={choices} picked={picked} />}
      <p>
        {missing.length > 0 && (
          <span className="blocked">Needs {missing.map(({ name }) => name).join(", ")}</span>
        )}
        {others.map((each) => (
          <Value key={each.name} {...each} />
        ))}
      </p>
      {choices.parameters.length > 0 && (
        <button disabled={!graph} onClick={() => askForValues("Use these values")}>
          Values…
        </button>
      )}
    </section>
  );
}

function Value({ name, given, fallback, secret }: Parameter) {
  const text = shownValue(given ?? fallback ?? (secret ? "***" : "its default"));
  return (
    <span className="quiet" title={`${name} = ${text}`}>
      {name} = {given === null ? text : <b>{text}</b>}
    </span>
  );
}

function EnvironmentPicker({ choices, picked }: { choices: Choices; picked?: string }) {
  const { environments, usualEnvironment } = choices;
  const current = picked ?? usualEnvironment ?? "";
  return (
    <label>
      Environment
      <select
        value={current}
        onChange={({ target }) => attempt(() => choose({ environment: target.value || undefined }))}
      >
        {usualEnvironment === null && <option value="">none</option>}
        {environments.map((name) => (
          <option key={name}>{name}</option>
        ))}
        {current && !environments.includes(current) && (
          <option value={current}>{current} (not in the project)</option>
        )}
      </select>
    </label>
  );
}
