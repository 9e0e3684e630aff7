import { use, useId, useState } from "react";
import { hidesSecret, isPlain, maskOf } from "../model/secrets";
import { useView } from "../state/view";
import { textOf, typed } from "../yaml/value";
import { TakesConnection, type EditorProps } from "./context";
import { refuseSecret, useAddress } from "./useAddress";

const EMPTY = '""';

/**
 * Takes only a reference. Other text stays in the box, and goes when the box is left. An entry that
 * is no secret has the same box, which so keeps the focus when a new name makes it one.
 */
export function SecretEditor({ value, onChange, label, entry }: EditorProps) {
  const id = useId();
  const [draft, setDraft] = useState<string>();
  const takesConnection = use(TakesConnection);
  const isSecret = entry?.isSecret ?? true;
  const address = useAddress(textOf(value), entry?.name ?? label);
  const inFile = isSecret && isPlain(textOf(value));
  function change(entered: string): void {
    const text = isSecret ? entered.replace(/•/g, "") : address.take(entered);
    const taken = !isSecret || text === EMPTY || hidesSecret(text);
    setDraft(taken ? undefined : text);
    if (taken) {
      onChange(text === EMPTY ? "" : text ? typed(text) : undefined, id);
    }
  }
  return (
    <div className="secret">
      <input
        aria-label={label}
        aria-describedby={id}
        aria-invalid={draft !== undefined || inFile || address.isRefused}
        placeholder={isSecret ? "${env:NAME}" : undefined}
        autoComplete="off"
        spellCheck={false}
        value={draft ?? (value === "" ? EMPTY : inFile ? maskOf(0) : address.shown)}
        onChange={({ target }) => change(target.value)}
        onBlur={() => {
          address.leave();
          if (draft !== undefined) {
            setDraft(undefined);
            refuseSecret(entry?.name ?? label);
          }
        }}
      />
      {inFile && <small className="blocked">The file has it as plain text. </small>}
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
