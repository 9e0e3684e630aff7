import { SlidersHorizontal } from "lucide-react";
import { useState } from "react";
import type { Shape } from "../model/types";
import { IconButton } from "../parts/IconButton";
import { isMapping, isSingle, set, type Mapping } from "../yaml/value";
import type { EditorProps } from "./context";
import { SettingsForm } from "./SettingsForm";
import { ValueEditor } from "./ValueEditor";

/** Settings within a setting. Where one value can stand for them all, the others fold away. */
export function GroupEditor({
  shape,
  value,
  onChange,
  label,
  offer,
}: EditorProps<Extract<Shape, { form: "group" }>>) {
  const [open, setOpen] = useState(false);
  const first = shape.settings.find(({ name }) => name === shape.shorthand);
  const whole: Mapping = isMapping(value)
    ? value
    : new Map(first && value != null ? [[first.name, value]] : []);
  const change = (changed: Mapping, typedIn?: string) => {
    const alone = first && changed.size === 1 ? changed.get(first.name) : undefined;
    onChange(
      changed.size === 0 ? undefined : alone !== undefined && isSingle(alone) ? alone : changed,
      typedIn,
    );
  };
  const others = [...whole.keys()].filter((key) => key !== first?.name);
  return (
    <div className="group">
      {first && (
        <div className="item">
          <ValueEditor
            shape={first.shape}
            value={whole.get(first.name)}
            onChange={(changed, typedIn) => change(set(whole, [first.name], changed), typedIn)}
            label={label}
            offer={offer}
          />
          <IconButton
            icon={SlidersHorizontal}
            label={`More for ${label}`}
            aria-expanded={open}
            onClick={() => setOpen(!open)}
          />
        </div>
      )}
      {first && !open ? (
        others.length > 0 && <small>with {others.join(", ")}</small>
      ) : (
        <div className="nested">
          <SettingsForm
            settings={shape.settings.filter((each) => each !== first)}
            value={whole}
            onChange={change}
          />
        </div>
      )}
    </div>
  );
}
