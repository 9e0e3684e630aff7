import { useEffect, useState } from "react";
import { messageOf } from "../model/words";

/** A question for the server. It must be the same function until the question changes. */
export type Asking<T> = (signal: AbortSignal) => Promise<T>;

interface Answer<T> {
  working: boolean;
  value?: T;
  error?: string;
  /** The latest value, though it may be that of an earlier question. */
  last?: T;
}

/** Asks a question, and gives it up when it changes or goes. */
export function useAnswer<T>(asking: Asking<T> | undefined): Answer<T> {
  const [got, setGot] = useState<{ to?: Asking<T>; value?: T; error?: string }>({});
  useEffect(() => {
    const asked = new AbortController();
    asking?.(asked.signal).then(
      (value) => asked.signal.aborted || setGot({ to: asking, value }),
      (error: unknown) => asked.signal.aborted || setGot({ to: asking, error: messageOf(error) }),
    );
    return () => asked.abort();
  }, [asking]);
  return asking && got.to === asking
    ? { working: false, value: got.value, error: got.error, last: got.value }
    : { working: asking !== undefined, last: got.value };
}
