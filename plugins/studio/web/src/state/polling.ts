const LEAST_PAUSE_MS = 2000;
const MOST_PAUSE_MS = 30_000;
/** A large folder takes long to look at, so it gets longer pauses. */
const PAUSE_PER_MS = 10;

/** Looks at the disk again and again, while the page can be seen. */
export function keepLooking(look: () => Promise<unknown>): void {
  const once = async () => {
    const start = performance.now();
    if (!document.hidden) {
      // A save or a run says so if the server has gone.
      await look().catch(() => undefined);
    }
    const pause = PAUSE_PER_MS * (performance.now() - start);
    setTimeout(once, Math.min(MOST_PAUSE_MS, Math.max(LEAST_PAUSE_MS, pause)));
  };
  setTimeout(once, LEAST_PAUSE_MS);
}
