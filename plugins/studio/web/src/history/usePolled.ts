import { useContext, useEffect, useState } from "react";
import { messageOf } from "../model/words";
import { Server } from "./api";

const EVERY_MS = 2000;

/** A question that is slow to answer gets at most a tenth of the server's time. */
const REST = 9;

const always = () => true;

/** Asks again and again while the answer may change. The last answer stays until the next comes. */
export function usePolled<T>(
  name: string,
  question: object,
  mayChange: (answer: T) => boolean = always,
): { answer?: T; problem?: string } {
  const ask = useContext(Server);
  const [state, setState] = useState<{ answer?: T; problem?: string }>({});
  const text = JSON.stringify(question);
  useEffect(() => {
    let wanted = true;
    let timer: ReturnType<typeof setTimeout> | undefined;
    async function poll(first: boolean): Promise<void> {
      const start = performance.now();
      let again = true;
      try {
        if (first || !document.hidden) {
          const answer = await ask<T>(name, JSON.parse(text) as object);
          again = mayChange(answer);
          if (wanted) {
            setState({ answer });
          }
        }
      } catch (error) {
        if (wanted) {
          setState(({ answer }) => ({ answer, problem: messageOf(error) }));
        }
      }
      if (wanted && again) {
        const pause = Math.min(60_000, Math.max(EVERY_MS, REST * (performance.now() - start)));
        timer = setTimeout(() => void poll(false), pause);
      }
    }
    void poll(true);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [ask, name, text, mayChange]);
  return state;
}
