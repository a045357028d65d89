import { allOrFail, playThrough } from "@ceteris/agents";
import { advance, begin, type Deal, eventsOf, type Match, type Moves, type Seat } from "@ceteris/engine";
import { agentFor, gameNamed, originalsOf, turnAt } from "@ceteris/experiment";
import type { Asker } from "@ceteris/models";
import { seededRandom } from "@ceteris/stats";
import { type Original, repliesSchema } from "@ceteris/wording";
import { refinerOfTurn, type Scene, scenesOf, writeReplies } from "@ceteris/wording/refiner";
import { z } from "zod";
import type { RefinerRecipe } from "./recipe";

/** One utterance of a collected game, as a page shows it. */
export const collectedTurnSchema = repliesSchema.extend({
  position: z.number(),
  index: z.number().describe("Which of the turn's utterances."),
  speaker: z.string(),
  backend: z.string(),
  base: z.string(),
  follower: z.string(),
  reply: z.string().describe("What the follower really said, having heard the base utterance."),
  restatements: z.array(z.string()).optional().describe("The speaker's own rewrites of the base, for imitation."),
});
type CollectedTurn = z.output<typeof collectedTurnSchema>;

/** Prompts are made from the moves when they are needed, so recipes with other prompts can share a collection. */
export interface CollectedGame {
  name: string;
  heldOut: boolean;
  seed: string;
  moves: Moves[];
  turns: CollectedTurn[];
}

export type GameToCollect = Pick<CollectedGame, "name" | "heldOut">;

/** A game's name fixes its deal, so the held-out games stay the same however many are trained on. */
export function gamesToCollect({ collect }: RefinerRecipe): GameToCollect[] {
  const named = (count: number, heldOut: boolean): GameToCollect[] =>
    Array.from({ length: count }, (_, index) => ({ name: `${heldOut ? "held-out " : ""}game ${index + 1}`, heldOut }));
  return [...named(collect.heldOutGames, true), ...named(collect.games, false)];
}

function dealFor({ game, options }: RefinerRecipe, seed: string): Deal {
  return { game: gameNamed(game), options, seed };
}

/** The scenes of each step, and the match at its end. */
function replayed(deal: Deal, moves: readonly Moves[]): { scenes: Scene[][]; match: Match } {
  let match = begin(deal);
  const scenes = moves.map((step) => {
    const own = Object.entries(step).flatMap(([seat, move]) => scenesOf(match, seat, move));
    match = advance(match, step);
    return own;
  });
  return { scenes, match };
}

/** Plays one game, draws turns that have a follower, and asks each one's speaker which replies it wants. */
export async function collectGame(recipe: RefinerRecipe, planned: GameToCollect, asker: Asker): Promise<CollectedGame> {
  const { backends, turnsPerGame, style, temperature, maxTokens, restatements: bestOf } = recipe.collect;
  const seed = `${recipe.seed}/${planned.name}`;
  const deal = dealFor(recipe, seed);
  const backendOf = (seat: Seat): string => seededRandom(seed, seat, "backend").pick(backends);
  // Training reads no probes, so none is paid for.
  const unprobed = { ...deal, game: { ...deal.game, probes: () => [] } };
  const play = { ...recipe, games: 1, style, temperature, maxTokens, models: { player: backends[0] as string } };
  const agent = agentFor(play, unprobed, asker, ({ seat }) => ({ model: backendOf(seat), style }));
  const { steps, events } = (await playThrough(begin(unprobed), Number.POSITIVE_INFINITY, agent)).transcript;
  const moves = steps.map((step) => step.moves);

  const random = seededRandom(seed, "turns");
  const followed = replayed(deal, moves).scenes.filter((own) => own.length > 0);
  const drawn = random.shuffle(followed).slice(0, turnsPerGame);
  const turns = drawn.map(async (own): Promise<CollectedTurn[]> => {
    const scene = random.pick(own);
    const { position, speaker, follower, base } = scene;
    const [model, place] = [backendOf(speaker.seat), { step: position, seat: speaker.seat, path: "replies" }];
    const replies = await writeReplies({ asker, model, place }, scene, maxTokens);
    if (!replies) return [];
    const next = eventsOf(events, "said").filter((said) => said.position === position + 1);
    const seats = { speaker: speaker.seat, backend: model, follower: follower.seat };
    const reply = next.map(({ text }) => text).join(" ");
    const turn = { position, index: own.indexOf(scene), ...seats, base: base.text, ...replies, reply };
    if (!bestOf || planned.heldOut) return [turn];
    const restate = refinerOfTurn(asker, { model, bestOf, temperature: 1, maxTokens }, { model, maxTokens });
    const { candidates } = await restate(scene, { ...place, path: "restatements" });
    return [{ ...turn, restatements: candidates.map(({ text }) => text) }];
  });
  const inOrder = (await allOrFail(turns)).flat().sort((a, b) => a.position - b.position);
  return { ...planned, seed, moves, turns: inOrder };
}

/** A collected turn with what its prompts and its gate are made from. */
export interface Example extends CollectedTurn, Pick<CollectedGame, "heldOut"> {
  game: string;
  scene: Scene;
  original: Original;
}

export function examplesOf(recipe: RefinerRecipe, { name, heldOut, seed, moves, turns }: CollectedGame): Example[] {
  const deal = dealFor(recipe, seed);
  const { scenes, match } = replayed(deal, moves);
  return turns.map((turn) => {
    const spoken = turnAt(match.transcript, turn.position);
    const original = originalsOf(deal, match.transcript, spoken)[turn.index] as Original;
    return { ...turn, game: name, heldOut, scene: scenes[turn.position]?.[turn.index] as Scene, original };
  });
}
