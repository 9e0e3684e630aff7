import { equal, type Value } from "./value";

/** An item of a map or, with no key, of a list. */
export interface Entry {
  key?: string;
  value: Value;
}

/** An item that stays, perhaps changed; one that goes has no `now`, and a new one no `old`. */
export interface Match<T> {
  old?: T;
  now?: Entry;
}

/** Pairs a collection's items with what they become, in order, so that as few as possible change. */
export function match<T extends Entry>(olds: readonly T[], nows: readonly Entry[]): Match<T>[] {
  const oldKeys = new Set(olds.map((entry) => entry.key));
  const nowKeys = new Set(nows.map((entry) => entry.key));
  const matches: Match<T>[] = [];
  for (let i = 0, j = 0; i < olds.length || j < nows.length;) {
    const [old, now] = [olds[i], nows[j]];
    const surplus = olds.length - i - (nows.length - j);
    let goes = !now;
    let comes = !old;
    if (old && now && old.key !== undefined) {
      goes = !nowKeys.has(old.key) && oldKeys.has(now.key);
      comes = nowKeys.has(old.key) && !oldKeys.has(now.key);
    } else if (old && now && !equal(old.value, now.value)) {
      goes = surplus > 0;
      comes = surplus < 0;
    }
    matches.push({ old: comes ? undefined : olds[i++], now: goes ? undefined : nows[j++] });
  }
  return matches;
}
