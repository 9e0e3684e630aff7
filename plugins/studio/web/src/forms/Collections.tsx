import { ArrowUp, Plus, X } from "lucide-react";
import { use } from "react";
import { flushSync } from "react-dom";
import { freeName } from "../model/edits";
import type { Shape } from "../model/types";
import { IconButton } from "../parts/IconButton";
import { isList, listOf, mappingOf, renameKey, set, type Value } from "../yaml/value";
import { FIELD_LIST, IncomingFields, type EditorProps } from "./context";
import { NameInput } from "./NameInput";
import { ValueEditor } from "./ValueEditor";

export function AddButton({ label, onClick }: { label: string; onClick(): void }) {
  return (
    <button
      type="button"
      className="add"
      aria-label={`Add to ${label}`}
      onClick={({ currentTarget }) => {
        flushSync(onClick);
        currentTarget.previousElementSibling
          ?.querySelector<HTMLElement>("input, textarea, select")
          ?.focus();
      }}
    >
      <Plus size={14} /> Add
    </button>
  );
}

export function ListEditor({
  shape,
  value,
  onChange,
  label,
  offersFields,
}: EditorProps<{ form: "list"; item: Shape }>) {
  const items = listOf(value);
  const change = (changed: readonly Value[], typedIn?: string) => {
    const [only] = changed;
    const staysSingle =
      value != null && !isList(value) && changed.length === 1 && only !== null && !isList(only);
    onChange(changed.length === 0 ? undefined : staysSingle ? only : changed, typedIn);
  };
  return (
    <div className="collection">
      {items.map((item, index) => (
        <div className="item" key={index}>
          <ValueEditor
            shape={shape.item}
            value={item}
            onChange={(changed, typedIn) => change(items.with(index, changed ?? null), typedIn)}
            label={`${label} ${index + 1}`}
            offersFields={offersFields}
          />
          <IconButton
            icon={ArrowUp}
            label="Move up"
            disabled={index === 0}
            onClick={() => change(items.toSpliced(index, 1).toSpliced(index - 1, 0, item))}
          />
          <IconButton icon={X} label="Remove" onClick={() => change(items.toSpliced(index, 1))} />
        </div>
      ))}
      <AddButton label={label} onClick={() => change([...items, null])} />
    </div>
  );
}

export function MapEditor({
  shape,
  value,
  onChange,
  label,
  offersFields,
}: EditorProps<{ form: "map"; value: Shape }>) {
  const entries = mappingOf(value);
  const hasFields = use(IncomingFields).length > 0;
  return (
    <div className="collection">
      {[...entries].map(([key, item], index) => (
        <div
          className={
            shape.value.form === "text" && shape.value.kind === "code"
              ? "item entry stacked"
              : "item entry"
          }
          key={index}
        >
          <NameInput
            aria-label={`${label} ${index + 1} name`}
            list={offersFields && hasFields ? FIELD_LIST : undefined}
            name={key}
            taken={entries}
            onFocus={({ target }) => target.select()}
            onRename={(name) => onChange(renameKey(entries, key, name))}
          />
          <ValueEditor
            shape={shape.value}
            value={item}
            onChange={(changed, typedIn) => onChange(set(entries, [key], changed ?? null), typedIn)}
            label={`${label} ${index + 1}`}
            offersFields={offersFields}
          />
          <IconButton
            icon={ArrowUp}
            label="Move up"
            disabled={index === 0}
            onClick={() =>
              onChange(
                new Map([...entries].toSpliced(index, 1).toSpliced(index - 1, 0, [key, item])),
              )
            }
          />
          <IconButton
            icon={X}
            label="Remove"
            onClick={() => onChange(entries.size > 1 ? set(entries, [key], undefined) : undefined)}
          />
        </div>
      ))}
      <AddButton
        label={label}
        onClick={() => onChange(set(entries, [freeName("name", entries).replace(" ", "_")], null))}
      />
    </div>
  );
}
