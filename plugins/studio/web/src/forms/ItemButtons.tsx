import { ArrowUp, Plus, X } from "lucide-react";
import { flushSync } from "react-dom";
import { IconButton } from "../parts/IconButton";

// Each of these leaves the focus in its collection, even if the button itself goes.

export const BOXES = "input, textarea, select";

export function AddButton({ label, onClick }: { label: string; onClick(): void }) {
  return (
    <button
      type="button"
      className="add"
      aria-label={`Add to ${label}`}
      onClick={({ currentTarget }) => {
        flushSync(onClick);
        const above = currentTarget.previousElementSibling;
        const added = above?.querySelector("tbody tr:last-child") ?? above;
        added?.querySelector<HTMLElement>(BOXES)?.focus();
      }}
    >
      <Plus size={14} /> Add
    </button>
  );
}

export function MoveUpButton({ index, onClick }: { index: number; onClick(): void }) {
  return (
    <IconButton
      icon={ArrowUp}
      label="Move up"
      disabled={index === 0}
      onClick={({ currentTarget }) => {
        flushSync(onClick);
        currentTarget.parentElement?.previousElementSibling
          ?.querySelector<HTMLElement>(index > 1 ? ":scope > button" : BOXES)
          ?.focus();
      }}
    />
  );
}

export function RemoveButton({ onClick }: { onClick(): void }) {
  return (
    <IconButton
      icon={X}
      label="Remove"
      onClick={({ currentTarget }) => {
        const add = currentTarget
          .closest(".collection")
          ?.querySelector<HTMLElement>(":scope > .add");
        flushSync(onClick);
        (currentTarget.isConnected ? currentTarget : add)?.focus();
      }}
    />
  );
}
