import { useState, type InputHTMLAttributes } from "react";
import { flushSync } from "react-dom";
import { tell } from "../state/view";

interface Props extends InputHTMLAttributes<HTMLInputElement> {
  name: string;
  taken: ReadonlyMap<string, unknown>;
  onRename(name: string): void;
}

/** A name counts only once it is whole, since on the way it may be another's. */
export function NameInput({ name, taken, onRename, ...rest }: Props) {
  const [draft, setDraft] = useState<string>();
  function finish(): void {
    setDraft(undefined);
    if (draft?.trim() && draft !== name) {
      if (taken.has(draft)) {
        tell(`There is one called "${draft}" already.`);
      } else {
        onRename(draft);
      }
    }
  }
  return (
    <input
      {...rest}
      data-deferred
      autoComplete="off"
      spellCheck={false}
      value={draft ?? name}
      onChange={({ target }) => setDraft(target.value)}
      onBlur={finish}
      onKeyDown={({ key }) => {
        if (key === "Enter") {
          finish();
        } else if (key === "Escape") {
          flushSync(() => setDraft(undefined));
        }
      }}
    />
  );
}
