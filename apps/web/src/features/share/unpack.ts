import type { Entry, Part } from "@ceteris/features/share";

/** One data file's replies, by address. */
export type Replies = Record<string, unknown>;

export async function unpack(base64: string): Promise<Replies> {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const entries: Entry[] = await new Response(text).json();
  for (const entry of entries as Replies[])
    for (const [key, part] of Object.entries(entry as Record<string, Part>))
      if (Array.isArray(part)) entry[key] = entries[part[0]];
  return entries.at(-1) as Replies;
}
