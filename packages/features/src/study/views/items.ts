// What the pages of a scene show, beyond what any game has.
import { eventsOf, type Transcript } from "@ceteris/engine";
import { conversationOf, faultAt, type Item, isObject, MOST_ITEMS, parseItems } from "@ceteris/experiment";
import { InputError, unlessRefused } from "@ceteris/input";
import { replayById } from "@ceteris/runner";
import { type Database, loadGame, loadReplay, type UnitWithReplays } from "@ceteris/store";
import type { ParsedItems, Wording } from "../replies";

/** How many items are looked through for their conversations. */
const SAMPLE = 50;

/** An item's fields, and those of the objects in it, as in `request.messages`. */
function pathsIn(item: Item): string[] {
  return Object.entries(item).flatMap(([name, value]) =>
    isObject(value) ? [name, ...Object.keys(value).map((inner) => `${name}.${inner}`)] : name,
  );
}

export function parsedItemsOf(bytes: Uint8Array, fileName: string): ParsedItems {
  const { items, places } = parseItems(bytes, fileName, []);
  if (items.length > MOST_ITEMS)
    throw new InputError(`${fileName}: it has ${items.length} items, and the limit is ${MOST_ITEMS}.`);
  const sample = items.slice(0, SAMPLE);
  const conversations = [...new Set(sample.flatMap(pathsIn))].flatMap((field) => {
    const read = sample.map((item) => unlessRefused(() => conversationOf(item, field, faultAt(field))));
    const messages = read.flatMap((conversation) => conversation?.messages ?? []);
    const speakers = messages.flatMap(({ role, name }) => (role === "tool" ? [] : [role, name ?? role]));
    return speakers.length > 0 ? { field, speakers: [...new Set(speakers)] } : [];
  });
  return { items, places, conversations };
}

/** What was said at a position; by default in the first treated turn. */
export function wordsAt({ steps, events }: Transcript, position = steps.findIndex(({ forkable }) => forkable)): string {
  return eventsOf(events, "said").find((said) => said.position === position)?.text ?? "";
}

/** The treated words in the first finished one of some replays, and what followed them. */
async function wordingIn(
  database: Database,
  replays: UnitWithReplays["replays"],
  fork: number,
  baseline: Transcript,
): Promise<Wording | null> {
  const link = replays.find((replay) => replay.status === "done");
  const transcript = link && (await loadReplay(database, await replayById(database, link.id), baseline));
  if (!link || !transcript) return null;
  const replies = transcript.events
    .filter(({ position, type }) => position > fork && type !== "meant")
    .map((event) => ({ speaker: event.type === "said" ? event.seat : null, text: event.text }));
  return { replay: link.id, words: wordsAt(transcript, fork), replies };
}

export async function wordingsOf(
  database: Database,
  unit: UnitWithReplays,
  { a, b }: Record<"a" | "b", UnitWithReplays["replays"]>,
): Promise<Record<"a" | "b", Wording | null>> {
  const baseline = await loadGame(database, unit.gameId);
  return { a: await wordingIn(database, a, unit.fork, baseline), b: await wordingIn(database, b, unit.fork, baseline) };
}
