import type { Setting } from "../model/types";
import { Prose } from "../parts/Prose";
import { mappingOf, set, type Mapping, type Value } from "../yaml/value";
import { ValueEditor } from "./ValueEditor";

interface Props {
  settings: readonly Setting[];
  value: Value | undefined;
  onChange(value: Mapping, typedIn?: string): void;
}

/** A plugin says nothing to the studio, so its own words tell which settings name fields. */
function namesFields({ name, description }: Setting): boolean {
  return /field|^(by|keys?)$|-by$/.test(name) || /\bfields?\b/i.test(description);
}

export function SettingsForm({ settings, value, onChange }: Props) {
  return settings.map((setting) => (
    <div className="setting" key={setting.name}>
      <span className="name">
        {setting.name} {setting.required && <em>required</em>}
      </span>
      <ValueEditor
        shape={setting.shape}
        value={mappingOf(value).get(setting.name)}
        onChange={(changed, typedIn) => onChange(set(value, [setting.name], changed), typedIn)}
        label={setting.name}
        placeholder={setting.fallback}
        columns={[...mappingOf(mappingOf(value).get("fields")).keys()]}
        offersFields={namesFields(setting)}
      />
      {setting.description && (
        <small>
          <Prose text={setting.description} />
        </small>
      )}
    </div>
  ));
}
