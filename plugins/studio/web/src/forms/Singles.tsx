import { useId, useState } from "react";
import { textOf, typed, type Value } from "../yaml/value";
import type { EditorProps } from "./context";
import { useAddress } from "./useAddress";

/** An empty box is no value, so empty text is typed as in YAML. So is the text "null" in a cell. */
const QUOTED = { text: [""], cell: ["", "null"] };

const DURATION = "such as 20ms, 5s or 1h";

export function TextEditor(props: EditorProps<{ form: "text"; kind: string }>) {
  const { shape, value, onChange, label, placeholder, offer, isCell } = props;
  const id = useId();
  // The word stays while it is typed, since it may be the start of another.
  const [typedNull, setTypedNull] = useState(false);
  const text = textOf(value);
  const address = useAddress(text, label);
  if (shape.kind === "code" || text.includes("\n")) {
    return <CodeEditor {...props} />;
  }
  const quoted = QUOTED[isCell ? "cell" : "text"];
  function change(entered: string): void {
    const isNull = !!isCell && entered === "null";
    const meant: Value = quoted.find((each) => entered === `"${each}"`) ?? typed(entered);
    setTypedNull(isNull);
    onChange(entered && !isNull ? meant : undefined, id);
  }
  return (
    <input
      aria-label={label}
      aria-invalid={address.isRefused}
      list={shape.kind === "text" ? offer?.list : undefined}
      placeholder={
        placeholder ?? offer?.title ?? (shape.kind === "duration" ? DURATION : undefined)
      }
      autoComplete="off"
      spellCheck={false}
      value={
        value == null
          ? typedNull
            ? "null"
            : ""
          : quoted.includes(text)
            ? `"${text}"`
            : address.shown
      }
      onChange={({ target }) => change(address.take(target.value))}
      onBlur={() => {
        setTypedNull(false);
        address.leave();
      }}
    />
  );
}

function CodeEditor({ value, onChange, label, placeholder }: EditorProps) {
  const id = useId();
  return (
    <div className="code">
      <textarea
        aria-label={label}
        rows={1}
        placeholder={placeholder}
        spellCheck={false}
        value={textOf(value)}
        onChange={({ target }) => onChange(target.value ? typed(target.value) : undefined, id)}
      />
    </div>
  );
}

export function ChoiceEditor({
  shape,
  value,
  onChange,
  label,
  placeholder,
}: EditorProps<{ form: "choice"; choices: string[] }>) {
  const text = textOf(value);
  return (
    <select
      aria-label={label}
      className={text ? undefined : "unset"}
      value={text}
      onChange={({ target }) => onChange(target.value ? typed(target.value) : undefined)}
    >
      <option value="">{placeholder ? `${placeholder} (default)` : "not set"}</option>
      {[...new Set([...shape.choices, text])].filter(Boolean).map((choice) => (
        <option key={choice}>{choice}</option>
      ))}
    </select>
  );
}
