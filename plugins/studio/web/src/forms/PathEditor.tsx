import { useId } from "react";
import { PathPicker } from "../data/PathPicker";
import { textOf } from "../yaml/value";
import type { EditorProps } from "./context";
import { useAddress } from "./useAddress";

/** A path or an address. */
export function PathEditor({ value, onChange, label, placeholder }: EditorProps) {
  const id = useId();
  const path = textOf(value);
  const address = useAddress(path, label);
  return (
    <div className="path">
      <input
        aria-label={label}
        aria-invalid={address.isRefused}
        placeholder={placeholder ?? "a path, relative to this file"}
        autoComplete="off"
        spellCheck={false}
        value={address.shown}
        onChange={({ target }) => onChange(address.take(target.value) || undefined, id)}
        onBlur={() => address.leave()}
      />
      <PathPicker path={path} onPick={(picked) => onChange(picked)} />
    </div>
  );
}
