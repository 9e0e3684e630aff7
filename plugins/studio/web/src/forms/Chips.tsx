import { use } from "react";
import type { Setting, Shape } from "../model/types";
import { IncomingFields } from "./context";
import { fieldsIn } from "./fields";
import { mention } from "./mention";

export function holdsCode(shape: Shape): boolean {
  return shape.form === "list"
    ? holdsCode(shape.item)
    : shape.form === "map"
      ? holdsCode(shape.value)
      : shape.form === "text" && shape.kind === "code";
}

/** Types into the setting's code: at the caret, or else at the end of the entry in hand. */
function insert(setting: Element | null, code: string): void {
  const areas = [...(setting?.querySelectorAll("textarea") ?? [])];
  const area = areas.find((each) => each.closest(".item:focus-within")) ?? areas.at(-1);
  if (area) {
    if (area !== document.activeElement) {
      area.focus();
      area.setSelectionRange(area.value.length, area.value.length);
    }
    const { value, selectionStart: start, selectionEnd: end } = area;
    const gap = (beside: string) => (/[\p{L}\p{N}_"]/u.test(beside) ? " " : "");
    area.setRangeText(
      gap(value.charAt(start - 1)) + code + gap(value.charAt(end)),
      start,
      end,
      "end",
    );
    area.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

/** The incoming fields, to insert. They have a fixed room, so that the form never moves. */
export function Chips({ setting }: { setting: Setting }) {
  const incoming = use(IncomingFields);
  if (
    !holdsCode(setting.shape) ||
    incoming.size === 0 ||
    setting.fieldsOf?.values.length === 0 ||
    !mention("any", setting.language)
  ) {
    return null;
  }
  const fields = fieldsIn(incoming, setting.fieldsOf?.values);
  return (
    <div className="chips" tabIndex={-1} onMouseDown={(event) => event.preventDefault()}>
      {fields.map(({ name, type }) => {
        const code = mention(name, setting.language);
        return (
          code && (
            <button
              key={name}
              type="button"
              tabIndex={-1}
              title={`Insert ${code} (${type})`}
              onClick={({ currentTarget }) => insert(currentTarget.closest(".setting"), code)}
            >
              {name}
            </button>
          )
        );
      })}
      {fields.length === 0 && <small>No incoming fields are known yet.</small>}
    </div>
  );
}
