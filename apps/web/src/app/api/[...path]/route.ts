import type { Lab } from "@ceteris/lab";

export const dynamic = "force-dynamic";

/** `ceteris serve` opens the one lab. A copy bundled here would open a second database. */
function handle(request: Request): Promise<Response> {
  return (globalThis as unknown as { ceterisLab: Lab }).ceterisLab.handle(request);
}

export { handle as GET, handle as POST };
