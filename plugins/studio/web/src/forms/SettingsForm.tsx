import { useId } from "react";
import { useConnectionNames } from "../connections/names";
import type { Setting } from "../model/types";
import { Prose } from "../parts/Prose";
import { mappingOf, set, type Mapping, type Value } from "../yaml/value";
import { Chips } from "./Chips";
import { columnsOf, withCellsMoved } from "./columns";
import type { EditorProps, Offer } from "./context";
import { FIELD_LIST, FieldList } from "./FieldList";
import { namesFields } from "./fields";
import { ValueEditor } from "./ValueEditor";

interface Props {
  settings: readonly Setting[];
  value: Value | undefined;
  onChange(value: Mapping, typedIn?: string): void;
}

export function SettingsForm({ settings, value, onChange }: Props) {
  return settings.map((setting) => (
    <SettingEditor
      key={setting.name}
      setting={setting}
      value={mappingOf(value).get(setting.name)}
      columns={columnsOf(value)}
      onChange={(changed, typedIn) =>
        onChange(withCellsMoved(settings, value, set(value, [setting.name], changed)), typedIn)
      }
    />
  ));
}

function SettingEditor({
  setting,
  ...editor
}: { setting: Setting } & Pick<EditorProps, "value" | "columns" | "onChange">) {
  const id = useId();
  const { name, fieldsOf } = setting;
  const offerOf = (side: "names" | "values"): Offer | undefined => {
    if (name === "connection") {
      return { list: id };
    } else if (!fieldsOf) {
      return namesFields(setting) ? { list: FIELD_LIST } : undefined;
    }
    const inputs = fieldsOf[side];
    return inputs.length > 0
      ? { list: id + side, title: `${inputs.join(" and ")} field` }
      : undefined;
  };
  return (
    <div className="setting">
      <span className="name">
        {name} {setting.required && <em>required</em>}
      </span>
      <ValueEditor
        {...editor}
        shape={setting.shape}
        label={name}
        placeholder={setting.fallback}
        offer={offerOf("values")}
        namesOffer={offerOf("names")}
      />
      <Chips setting={setting} />
      {setting.description && (
        <small>
          <Prose text={setting.description} />
        </small>
      )}
      {name === "connection" && <ConnectionList id={id} />}
      {fieldsOf && <FieldList id={`${id}names`} inputs={fieldsOf.names} />}
      {fieldsOf && <FieldList id={`${id}values`} inputs={fieldsOf.values} />}
    </div>
  );
}

function ConnectionList({ id }: { id: string }) {
  return (
    <datalist id={id}>
      {useConnectionNames().map((name) => (
        <option key={name} value={name} />
      ))}
    </datalist>
  );
}
