/** The setting at fault, apart from what is wrong with it, so that a form can name and mark it in its own way. */
export interface FieldFault {
  path: (string | number)[];
  problem: string;
}

/** The user's input is at fault. The message names the file, the place and the cause. */
export class InputError extends Error {
  readonly code = "bad_input";

  constructor(
    message: string,
    readonly field?: FieldFault,
  ) {
    super(message);
  }
}

export function errorCode(error: unknown): unknown {
  return typeof error === "object" && error !== null && "code" in error ? error.code : undefined;
}

/** What `read` gives, or null if it refuses its input. */
export function unlessRefused<T>(read: () => T): T | null {
  try {
    return read();
  } catch (error) {
    if (errorCode(error) === "bad_input") return null;
    throw error;
  }
}

export class NotFoundError extends Error {
  readonly code = "not_found";
}

/** Something was asked for that stays hidden until a run or a task has ended. */
export class HiddenError extends Error {
  readonly code = "hidden";
}
