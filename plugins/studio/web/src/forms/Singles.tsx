import { use, useId, useRef } from "react";
import { textOf, typed } from "../yaml/value";
import { FIELD_LIST, IncomingFields, type EditorProps } from "./context";

/** An empty box is no value, so empty text is typed as in YAML. */
const EMPTY = '""';

const EXAMPLES = new Map([
  ["duration", "such as 20ms, 5s or 1h"],
  ["location", "a path, relative to this file"],
  ["secret text", "such as ${env:PASSWORD}"],
]);

export function TextEditor(props: EditorProps<{ form: "text"; kind: string }>) {
  const { shape, value, onChange, label, placeholder, offersFields } = props;
  const id = useId();
  const text = textOf(value);
  if (shape.kind === "code" || text.includes("\n")) {
    return <CodeEditor {...props} />;
  }
  return (
    <input
      aria-label={label}
      className={shape.kind === "secret text" && !text.startsWith("$") ? "masked" : undefined}
      list={offersFields && shape.kind === "text" ? FIELD_LIST : undefined}
      placeholder={placeholder ?? EXAMPLES.get(shape.kind)}
      autoComplete="off"
      spellCheck={false}
      value={value === "" ? EMPTY : text}
      onChange={({ target }) =>
        onChange(target.value === EMPTY ? "" : target.value ? typed(target.value) : undefined, id)
      }
    />
  );
}

/** While it has the focus, it offers the incoming fields to insert. */
function CodeEditor({ value, onChange, label, placeholder }: EditorProps) {
  const id = useId();
  const area = useRef<HTMLTextAreaElement>(null);
  const fields = use(IncomingFields);
  const change = (text: string) => onChange(text ? typed(text) : undefined, id);
  function insert(name: string): void {
    if (area.current) {
      const word = /^[\p{L}_][\p{L}\p{N}_]*$/u.test(name)
        ? name
        : `"${name.replaceAll('"', '""')}"`;
      area.current.setRangeText(
        word,
        area.current.selectionStart,
        area.current.selectionEnd,
        "end",
      );
      area.current.focus();
      change(area.current.value);
    }
  }
  return (
    <div className="code">
      <textarea
        ref={area}
        aria-label={label}
        rows={1}
        placeholder={placeholder}
        spellCheck={false}
        value={textOf(value)}
        onChange={({ target }) => change(target.value)}
      />
      {fields.length > 0 && (
        <div className="chips" onMouseDown={(event) => event.preventDefault()}>
          {fields.map(({ name, type }) => (
            <button
              key={name}
              type="button"
              tabIndex={-1}
              title={type}
              onClick={() => insert(name)}
            >
              {name}
            </button>
          ))}
        </div>
      )}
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
