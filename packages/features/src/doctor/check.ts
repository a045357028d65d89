import { errorCode } from "@ceteris/input";

/** One thing that was looked at. It holds no key and no password. */
export interface Check {
  name: string;
  status: "ok" | "warning" | "fault";
  detail: string;
  /** What to do about a warning or a fault. */
  fix?: string;
}

/** Turns what `look` throws into a fault, so that one broken part doesn't hide the rest. */
export async function attempt(name: string, fix: string, look: () => Promise<string> | string): Promise<Check> {
  try {
    return { name, status: "ok", detail: await look() };
  } catch (error) {
    return { name, status: "fault", detail: (error as Error).message || String(errorCode(error)), fix };
  }
}
