// An error loses its code on the way out of a thread, so one that has a code travels as a value.
import { errorCode, type FieldFault, InputError } from "./errors";

export type Packed<Value> = { value: Value } | { code: unknown; message: string; field?: FieldFault };

/** In the thread. */
export async function pack<Value>(work: () => Value | Promise<Value>): Promise<Packed<Value>> {
  try {
    return { value: await work() };
  } catch (error) {
    const code = errorCode(error);
    if (code === undefined) throw error;
    return { code, message: (error as Error).message, field: (error as InputError).field };
  }
}

/** Outside the thread: the value, or the error thrown again. */
export function unpack<Value>(packed: Packed<Value>): Value {
  if ("value" in packed) return packed.value;
  const { code, message, field } = packed;
  throw code === "bad_input" ? new InputError(message, field) : Object.assign(new Error(message), { code });
}
