import { useState } from "react";
import { freeName } from "../model/edits";
import { isPlain, namesSecret } from "../model/secrets";
import type { Shape } from "../model/types";
import { useChoices } from "../state/draft";
import { isList, listOf, mappingOf, renameKey, set, textOf, type Value } from "../yaml/value";
import { holdsCode } from "./Chips";
import type { EditorProps } from "./context";
import { AddButton, MoveUpButton, RemoveButton } from "./ItemButtons";
import { NameInput } from "./NameInput";
import { refuseSecret } from "./useAddress";
import { ValueEditor } from "./ValueEditor";

export function ListEditor({
  shape,
  value,
  onChange,
  label,
  offer,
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
            offer={offer}
          />
          <MoveUpButton
            index={index}
            onClick={() => change(items.toSpliced(index, 1).toSpliced(index - 1, 0, item))}
          />
          <RemoveButton onClick={() => change(items.toSpliced(index, 1))} />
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
  offer,
  namesOffer,
}: EditorProps<{ form: "map"; value: Shape }>) {
  const entries = mappingOf(value);
  // A browser suggests only what matches a box's text, so a stand-in for a field is not shown.
  const [standIn, setStandIn] = useState<string>();
  const kind = shape.value.form === "text" && shape.value.kind;
  const ofParameters = label === "parameters" && kind === "text" && !offer;
  const ofSecrets = ofParameters || kind === "secret text";
  const parameters = useChoices(({ choices }) => (ofParameters ? choices?.parameters : undefined));
  const isSecret = (name: string) =>
    namesSecret(name) || !!parameters?.some((each) => each.name === name && each.secret);
  function rename(key: string, name: string): void {
    if (ofSecrets && isSecret(name) && !isSecret(key) && isPlain(textOf(entries.get(key)))) {
      refuseSecret(name);
    } else {
      setStandIn(undefined);
      onChange(renameKey(entries, key, name));
    }
  }
  function add(): void {
    const name = freeName("name", entries).replace(" ", "_");
    setStandIn(namesOffer?.title && name);
    onChange(set(entries, [name], null));
  }
  return (
    <div className="collection">
      {namesOffer?.title && entries.size > 0 && (
        <div className="item sides">
          <small>{namesOffer.title}</small>
          <small>{offer?.title}</small>
        </div>
      )}
      {[...entries].map(([key, item], index) => (
        <div className={holdsCode(shape.value) ? "item entry stacked" : "item entry"} key={index}>
          <NameInput
            aria-label={`${label} ${index + 1} name`}
            list={namesOffer?.list}
            placeholder={namesOffer?.title}
            name={key === standIn ? "" : key}
            taken={set(entries, [key], undefined)}
            onFocus={({ target }) => target.select()}
            onRename={(name) => rename(key, name)}
          />
          <ValueEditor
            shape={shape.value}
            entry={ofSecrets ? { name: key, isSecret: isSecret(key) } : undefined}
            value={item}
            onChange={(changed, typedIn) => onChange(set(entries, [key], changed ?? null), typedIn)}
            label={`${label} ${index + 1}`}
            offer={offer}
          />
          <MoveUpButton
            index={index}
            onClick={() =>
              onChange(
                new Map([...entries].toSpliced(index, 1).toSpliced(index - 1, 0, [key, item])),
              )
            }
          />
          <RemoveButton
            onClick={() => onChange(entries.size > 1 ? set(entries, [key], undefined) : undefined)}
          />
        </div>
      ))}
      <AddButton label={label} onClick={add} />
    </div>
  );
}
