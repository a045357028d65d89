// Errors are told apart by `code`, which they keep on their way from another thread, as they do not keep their class.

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
