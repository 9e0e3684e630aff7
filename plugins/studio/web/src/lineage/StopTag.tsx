import { EyeOff } from "lucide-react";
import { listed, type Stop } from "./way";

/** What the traced field is called at a box. */
export function StopTag({ stop: { names, choosesRows, hidden } }: { stop: Stop }) {
  const words = [listed(names), choosesRows && "chooses rows"].filter(Boolean).join(" · ");
  return (
    <span className="stop" title={words}>
      {hidden && <EyeOff size={12} role="img" aria-label="The way is hidden here" />}
      <span>{words || "hidden"}</span>
    </span>
  );
}
