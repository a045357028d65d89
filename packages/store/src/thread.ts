// What the embedded database's thread loads.
import { errorCode } from "@ceteris/input";
import type { Release } from "./database/lock";
import { becomeOwner } from "./database/owner";

/** A term is the time for which this thread owns one database. */
export type Request = { begin: Parameters<typeof becomeOwner> } | { end: number };

export interface Answer {
  /** Absent while another process is the owner. */
  term?: number;
  /** An error would lose its code on the way out of the thread. */
  failure?: { code: unknown; message: string };
}

const terms = new Map<number, Release>();
let last = 0;

/** @public The thread calls it. */
export default async function answer(request: Request): Promise<Answer> {
  if ("end" in request) {
    await terms.get(request.end)?.();
    terms.delete(request.end);
    return {};
  }
  try {
    const resign = await becomeOwner(...request.begin);
    if (!resign) return {};
    terms.set(++last, resign);
    return { term: last };
  } catch (error) {
    return { failure: { code: errorCode(error), message: (error as Error).message } };
  }
}
