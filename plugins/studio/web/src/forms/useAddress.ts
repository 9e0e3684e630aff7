import { useState } from "react";
import { withoutPasswords, withPasswordsBack, withPasswordsMasked } from "../model/secrets";
import { tell } from "../state/view";

export function refuseSecret(label: string): void {
  tell(
    `A secret is not written to the file. For ${label}, type \${env:NAME} to read an environment variable, or \${NAME} for a parameter.`,
  );
}

/**
 * For a box whose text may be an address. A password that the file has is masked. One that is typed
 * stays in the box until that is left.
 */
export function useAddress(text: string, label: string) {
  const [last, setDraft] = useState<{ entered: string; taken: string; hidden: string[] }>();
  const draft = last?.taken === text ? last : undefined;
  const hidden = draft?.hidden ?? [];
  const shown = draft?.entered ?? withPasswordsMasked(text, hidden);
  const isRefused = draft !== undefined && withoutPasswords(shown) !== shown;
  return {
    shown,
    isRefused,
    /** Returns what the file gets of what was entered. */
    take(entered: string): string {
      const taken = withPasswordsBack(withoutPasswords(entered), hidden);
      setDraft({ entered, taken, hidden });
      return taken;
    },
    leave(): void {
      setDraft(undefined);
      if (isRefused) {
        refuseSecret(`the password in ${label}`);
      }
    },
  };
}
