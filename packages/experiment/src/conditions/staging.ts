// What a condition comes to in one unit, and how that reaches the deal and the players.
import type { Framing } from "@ceteris/agents";
import { advance, begin, type Deal, type Move, type Seat, type SeatInfo, type Transcript } from "@ceteris/engine";
import { z } from "zod";
import type { Cast } from "../design/cast";
import { type Condition, speakerNameIn, speakerNamesOf } from "../design/factors";
import type { StudySpec } from "../design/spec";
import type { Item } from "../items/item";
import { dealOf, type Unit } from "../replay/units";
import type { SceneOptions } from "../scenes/game";
import { fill, levelFields, SPEAKER_NAME } from "../scenes/template";
import { namingOf } from "./naming";
import { otherNames } from "./other-names";

export const stagingSchema = z.object({
  speaker: z.string().describe("The seat that the condition is about."),
  fork: z.number().describe("The position from which the others know the note."),
  listenerModel: z.string().optional().describe("The model that played everyone but the speaker."),
  names: z.record(z.string(), z.string()).optional().describe("The name that each seat was shown under."),
  note: z.string().optional().describe("What everyone but the speaker was told about the speaker."),
  prompt: z.string().optional().describe("What was added to the system prompt of everyone but the speaker."),
  fields: z.record(z.string(), z.string()).optional().describe("In a scene, what stood in place of the item's fields."),
});
export type Staging = z.output<typeof stagingSchema>;

/** Where a level gives the speaker no name and another does, they get one as the rest do: having one is no treatment. */
function namesIn(
  spec: StudySpec,
  number: number,
  seats: readonly SeatInfo[],
  unit: Unit,
  condition: Condition,
): Staging["names"] {
  const used = speakerNamesOf(spec.factors);
  if (used.length === 0) return undefined;
  const { scene, seed } = spec;
  const texts = scene ? [scene.items[number - 1], scene.turns, scene.agents, scene.ask] : seats.map(({ name }) => name);
  // A recorded conversation is sent as it stands, so there only the speaker has one.
  const named = scene?.conversation ? [unit.speaker] : seats.map(({ seat }) => seat);
  const others = otherNames(named, `${seed}/${number}`, JSON.stringify([spec.factors, texts]).replaceAll("\\n", " "));
  const own = speakerNameIn(condition, seed, { ...unit, number });
  return own ? { ...others, [unit.speaker]: own } : others;
}

export function stagingOf(
  spec: StudySpec,
  number: number,
  seats: readonly SeatInfo[],
  unit: Unit,
  condition: Condition,
): Staging {
  const { speaker, fork } = unit;
  const names = namesIn(spec, number, seats, unit, condition);
  const item: Item = spec.scene?.items[number - 1] ?? {};
  const fields = spec.scene && levelFields(item, condition.settings, names?.[speaker]);
  // In a game the seat stands for the name, as it does everywhere else.
  const values = spec.scene ? { ...item, ...fields } : { [SPEAKER_NAME]: speaker };
  const joined = (key: "speakerNote" | "listenerPrompt", between: string): string =>
    condition.settings.flatMap((level) => (level[key] ? fill(level[key], values) : [])).join(between);
  const [note, prompt] = [joined("speakerNote", " "), joined("listenerPrompt", "\n")];
  return {
    speaker,
    fork,
    ...(condition.listenerModel && { listenerModel: condition.listenerModel }),
    ...(names && { names }),
    ...(note && { note }),
    ...(prompt && { prompt }),
    ...(fields && Object.keys(fields).length > 0 && { fields }),
  };
}

/** The deal of a replay. A scene writes its own prompts, so it is told the names too. */
export function stagedDeal(spec: StudySpec, number: number, seats: readonly SeatInfo[], staging?: Staging): Deal {
  const deal = dealOf(spec, number);
  if (!staging) return deal;
  const { speaker, fork, names, note, fields } = staging;
  const audience: Seat[] = seats.flatMap(({ seat }) => (seat === speaker ? [] : seat));
  const aside = note && { position: fork, audience, text: `About ${speaker}: ${note}` };
  const options: SceneOptions = {
    item: number,
    fields,
    names,
    note: note ? { text: note, position: fork } : undefined,
  };
  return { ...deal, ...(spec.scene && spec.factors && { options }), ...(aside && { aside }) };
}

/** The listeners get the condition's model and prompt, and all see its names. */
export function stagedCast(
  usual: Cast,
  { scene }: Pick<StudySpec, "scene">,
  seats: readonly SeatInfo[],
  staging?: Staging,
): Cast {
  if (!staging) return usual;
  const { speaker, listenerModel, names, prompt } = staging;
  const naming = names && !scene ? namingOf(seats, names) : undefined;
  return (info) => {
    const player = usual(info);
    if (info.seat === speaker) return naming ? { ...player, framing: { naming } } : player;
    const framing: Framing | undefined = naming || prompt ? { naming, prompt } : undefined;
    return { ...player, model: listenerModel ?? player.model, framing };
  };
}

/** A scene's baseline up to and with the fork, with the words that a condition's fields give its turns. */
export function withGivenTurns(deal: Deal, baseline: Transcript, fork: number): Transcript {
  return baseline.steps.slice(0, fork + 1).reduce((match, { moves }) => {
    const due = deal.game.pending(match.state).map(({ seat, given }) => [seat, given ?? (moves[seat] as Move)]);
    return advance(match, Object.fromEntries(due));
  }, begin(deal)).transcript;
}
