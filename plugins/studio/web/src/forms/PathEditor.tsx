import { useId, useState } from "react";
import { PathPicker } from "../data/PathPicker";
import { textOf } from "../yaml/value";
import type { EditorProps } from "./context";
import { refuseSecret } from "./SecretEditor";
import { withoutPasswords } from "./secrets";

/** A path or an address. A password that is typed into one stays in the box until that is left. */
export function PathEditor({ value, onChange, label, placeholder }: EditorProps) {
  const id = useId();
  const [draft, setDraft] = useState<string>();
  const path = textOf(value);
  return (
    <div className="path">
      <input
        aria-label={label}
        aria-invalid={draft !== undefined}
        placeholder={placeholder ?? "a path, relative to this file"}
        autoComplete="off"
        spellCheck={false}
        value={draft ?? path}
        onChange={({ target }) => {
          // One that the file has already is not taken from it.
          const taken =
            path === withoutPasswords(path) ? withoutPasswords(target.value) : target.value;
          setDraft(taken === target.value ? undefined : target.value);
          onChange(taken || undefined, id);
        }}
        onBlur={() => {
          if (draft !== undefined) {
            setDraft(undefined);
            refuseSecret(`the password in ${label}`);
          }
        }}
      />
      <PathPicker path={path} onPick={(picked) => onChange(picked)} />
    </div>
  );
}
