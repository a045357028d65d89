// What the embedded database's thread loads.
import { type Packed, pack } from "@ceteris/input";
import type { Release } from "./database/lock";
import { becomeOwner } from "./database/owner";

/** A term is the time for which this thread owns one database. */
export type Request = { begin: Parameters<typeof becomeOwner> } | { end: number };

const terms = new Map<number, Release>();
let last = 0;

/** @public The thread calls it. It gives the number of a term that has begun, and none while another process is the owner. */
export default function answer(request: Request): Promise<Packed<number | undefined>> {
  return pack(async () => {
    if ("end" in request) {
      await terms.get(request.end)?.();
      terms.delete(request.end);
      return;
    }
    const resign = await becomeOwner(...request.begin);
    if (!resign) return;
    terms.set(++last, resign);
    return last;
  });
}
