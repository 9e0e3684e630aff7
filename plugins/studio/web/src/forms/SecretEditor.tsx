import { use, useId, useState } from "react";
import { tell, useView } from "../state/view";
import { textOf } from "../yaml/value";
import { TakesConnection, type EditorProps } from "./context";
import { hidesSecret, namesSecret } from "./secrets";

const EMPTY = '""';

export function refuseSecret(label: string): void {
  tell(
    `A secret is not written to the file. For ${label}, type \${env:NAME} to read an environment variable, or \${NAME} for a parameter.`,
  );
}

/** Takes only a reference. Other text stays in the box, and goes when the box is left. */
export function SecretEditor({ value, onChange, label, entry }: EditorProps) {
  const id = useId();
  const [draft, setDraft] = useState<string>();
  const takesConnection = use(TakesConnection);
  const takes = (text: string) =>
    text === EMPTY || hidesSecret(text) || (entry !== undefined && !namesSecret(entry));
  const text = draft ?? (value === "" ? EMPTY : textOf(value));
  const plain = !takes(text);
  return (
    <div className="secret">
      <input
        aria-label={label}
        aria-describedby={id}
        aria-invalid={plain}
        className={plain ? "masked" : undefined}
        placeholder={takes("any") ? undefined : "${env:NAME}"}
        autoComplete="off"
        spellCheck={false}
        value={text}
        onChange={({ target }) => {
          const taken = takes(target.value);
          setDraft(taken ? undefined : target.value);
          if (taken) {
            onChange(target.value === EMPTY ? "" : target.value || undefined, id);
          }
        }}
        onBlur={() => {
          if (draft !== undefined) {
            setDraft(undefined);
            refuseSecret(entry ?? label);
          }
        }}
      />
      {entry === undefined && (
        <small id={id}>
          Only <code>{"${env:NAME}"}</code> or a parameter, to keep it out of the file.{" "}
          {takesConnection && (
            <button
              type="button"
              className="lead"
              // Whoever comes here after typing a password needs no refusal as well.
              onMouseDown={(event) => event.preventDefault()}
              onClick={() => useView.setState({ page: "Connections" })}
            >
              Or use a connection
            </button>
          )}
        </small>
      )}
    </div>
  );
}
