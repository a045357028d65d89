export const EXIT = { done: 0, failed: 1, badInput: 2, paused: 3, interrupted: 130 } as const;

/** npm passes on a Ctrl-C that the terminal has already sent, so two this close together are one. */
const ECHO_MS = 500;

/** Aborts at the first Ctrl-C or SIGTERM, so that paid calls in flight can be stored. A second one exits at once. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  let firstAt = 0;
  const interrupt = (): void => {
    if (controller.signal.aborted) {
      if (performance.now() - firstAt > ECHO_MS) process.exit(EXIT.interrupted);
      return;
    }
    firstAt = performance.now();
    process.stderr.write("\nStopping once the calls in flight are stored. Press Ctrl-C again to give them up.\n");
    controller.abort();
  };
  process.on("SIGINT", interrupt).on("SIGTERM", interrupt);
  return controller.signal;
}
