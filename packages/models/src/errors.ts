// Errors are told apart by `code`, because a bundler may hold a second copy of these classes.

/** The user's input is at fault. The message names the file, the place and the cause. */
export class InputError extends Error {
  readonly code = "bad_input";
}

export type PauseCause = "budget" | "quota" | "key" | "outage" | "invalid_answers" | "refused" | "prompts_changed";

/** The run cannot go on until something outside it changes. Nothing is lost, and it can be resumed. */
export class PauseError extends Error {
  readonly code = "paused";
  constructor(
    override readonly cause: PauseCause,
    message: string,
  ) {
    super(message);
  }
}

/** This process was told to stop working on the run. */
export class StoppedError extends Error {
  readonly code = "stopped";
}

export function errorCode(error: unknown): unknown {
  return typeof error === "object" && error !== null && "code" in error ? error.code : undefined;
}
