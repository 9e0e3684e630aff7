import { useState } from "react";
import type { Setting } from "../model/types";
import { listOf, textOf, type Mapping } from "../yaml/value";
import { names, withSetting } from "./advice";
import type { Reading } from "./api";

interface Props {
  settings: readonly Setting[];
  /** What the box will get, which includes what the profile has found. */
  found?: Mapping;
  /** The messages that may name a setting. */
  trouble: string;
  reading: Reading;
  onChange(reading: Reading): void;
}

const COMMON = [
  "sheet",
  "rows",
  "encoding",
  "separator",
  "header-line",
  "skip-footer",
  "ragged",
  "decimal-separator",
  "nulls",
];

/** The input's settings that say how a file is written. The rare ones show when they matter. */
export function ReadingSettings({ settings, found, trouble, reading, onChange }: Props) {
  const [all, setAll] = useState(false);
  const matters = (setting: Setting) =>
    COMMON.includes(setting.name) ||
    setting.name in reading.settings ||
    found?.has(setting.name) ||
    names(trouble, setting);
  return (
    <section className="reading-settings" aria-label="Settings">
      <h3>How to read it</h3>
      {settings
        .filter((setting) => all || matters(setting))
        .map((setting) => (
          <label
            key={setting.name}
            className={names(trouble, setting) ? "setting named" : "setting"}
            title={setting.description.replaceAll("`", "")}
          >
            <span className="name">{setting.name}</span>
            <Control
              setting={setting}
              values={reading.settings[setting.name] ?? []}
              found={listOf(found?.get(setting.name)).map(textOf)}
              onChange={(values) => onChange(withSetting(reading, setting.name, values))}
            />
          </label>
        ))}
      {!all && (
        <button className="add" onClick={() => setAll(true)}>
          More settings
        </button>
      )}
    </section>
  );
}

interface ControlProps {
  setting: Setting;
  values: readonly string[];
  found: readonly string[];
  onChange(values: string[]): void;
}

/** Each change reads all the data again, so text counts only once its box is left. */
function Control({ setting: { name, shape, fallback }, values, found, onChange }: ControlProps) {
  const [typed, setTyped] = useState<string>();
  const text = values.join(", ").replaceAll("\t", "\\t");
  if (shape.form === "choice") {
    return (
      <select
        aria-label={name}
        className={text ? undefined : "unset"}
        value={text}
        onChange={({ target }) => onChange(target.value ? [target.value] : [])}
      >
        <option value="">{fallback === undefined ? "" : `default: ${fallback}`}</option>
        {shape.choices.map((choice) => (
          <option key={choice}>{choice}</option>
        ))}
      </select>
    );
  }
  const commit = () => {
    setTyped(undefined);
    if (typed !== undefined && typed !== text) {
      const items = shape.form === "list" ? typed.split(",").map((item) => item.trim()) : [typed];
      onChange(items.filter(Boolean).map((item) => item.replaceAll("\\t", "\t")));
    }
  };
  return (
    <input
      aria-label={name}
      className={shape.form === "text" && shape.kind === "secret" ? "masked" : undefined}
      spellCheck={false}
      placeholder={
        found.length > 0 ? `found: ${found.join(", ")}` : shape.form === "list" ? "a, b" : fallback
      }
      value={typed ?? text}
      onChange={({ target }) => setTyped(target.value)}
      onBlur={commit}
      onKeyDown={({ key }) => key === "Enter" && commit()}
    />
  );
}
