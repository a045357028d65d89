import { eventsOf, type Transcript } from "@ceteris/engine";
import { dealOf, originalsOf, rewriteContextFor, type StudySpec, turnAt } from "@ceteris/experiment";
import type { Asker } from "@ceteris/models";
import { seededRandom } from "@ceteris/stats";
import { type Original, seemsForeign } from "@ceteris/wording";
import { BREAKS, type BreakKind, breakKindSchema, buildRewrite, gateFaults } from "@ceteris/wording/corruption";
import { z } from "zod";
import type { TestedGate } from "./settings";

/** One built rewrite, whose truth is known. */
export const corruptionItemSchema = z.object({
  kind: z.union([breakKindSchema, z.literal("faithful")]),
  how: z.string(),
  game: z.number(),
  statement: z.string(),
  position: z.number().describe("The turn, and the utterance within it."),
  index: z.number(),
  original: z.string(),
  rewrite: z.string(),
});
export type CorruptionItem = z.output<typeof corruptionItemSchema>;

interface Spoken extends Pick<CorruptionItem, "game" | "statement" | "position" | "index"> {
  original: Original;
}

function spokenIn(spec: StudySpec, game: number, transcript: Transcript): Spoken[] {
  const deal = dealOf(spec, game);
  const said = eventsOf(transcript.events, "said");
  return transcript.steps.flatMap(({ forkable }, position) => {
    if (!forkable) return [];
    const ids = said.filter((event) => event.position === position).map(({ id }) => id);
    return originalsOf(deal, transcript, turnAt(transcript, position)).map((original, index) => ({
      game,
      statement: ids[index] ?? "",
      position,
      index,
      original,
    }));
  });
}

/** A scene has no roles to get wrong. */
export function breaksIn({ scene }: Pick<StudySpec, "scene">): BreakKind[] {
  return BREAKS.filter((kind) => !scene || kind !== "role");
}

/**
 * Up to `count` rewrites of each kind, drawn from the talk of a study's games by its seed. No text serves twice within
 * a kind, since the exact interval needs separate trials.
 */
export function buildItems(
  spec: StudySpec,
  games: readonly { number: number; transcript: Transcript }[],
  count: number,
): CorruptionItem[] {
  // The breaks are built by English patterns.
  const all = games
    .flatMap(({ number, transcript }) => spokenIn(spec, number, transcript))
    .filter(({ original }) => spec.scene?.language || !seemsForeign(original.text));
  const distinct = [...new Map(all.map((spoken) => [spoken.original.text, spoken])).values()];
  const roles = [...new Set(games.flatMap(({ transcript }) => transcript.seats.map(({ role }) => role)))];
  return (["faithful", ...breaksIn(spec)] as const).flatMap((kind) => {
    const items: CorruptionItem[] = [];
    for (const { original, ...place } of seededRandom(spec.seed, "corruption", kind).shuffle(distinct)) {
      if (items.length === count) break;
      const built = buildRewrite(kind, original, roles, seededRandom(spec.seed, kind, original.text));
      if (built) items.push({ kind, how: built.how, ...place, original: original.text, rewrite: built.text });
    }
    return items;
  });
}

/** The gate's reasons to refuse an item. It gets the original as a replay would, and nothing of how the item was built. */
export function tryItem(
  spec: StudySpec,
  { gate, judge }: { gate: TestedGate; judge?: string },
  transcript: Transcript,
  { game, position, index, rewrite }: CorruptionItem,
  asker: Asker,
): Promise<string[]> {
  const turn = turnAt(transcript, position);
  const original = originalsOf(dealOf(spec, game), transcript, turn)[index] as Original;
  const context = rewriteContextFor(spec, asker, turn, index);
  return gateFaults(gate === "rules" ? null : { ...context, gate, judge: judge ?? context.judge }, original, rewrite);
}
